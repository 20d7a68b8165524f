// A conveyor tips crates into the sea, a blade cuts them, and a balloon lifts one away.
//
// It prints what happens, and draws the last step. Usage: harbour PICTURE.svg

#include <stdio.h>
#include <stdlib.h>
#include <stun2d.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    STEPS = 450,
    STEPS_PER_CRATE = 80,
    // The tag of the crate under the balloon. The crates on the conveyor are tagged 1, 2, 3 and so on.
    GIFT = 100,
};

// Where the blade's tip is when it is raised, and when it is down.
static const Stun2dVec2 BLADE_UP = {4.0f, 1.7f}, BLADE_DOWN = {4.0f, -1.2f};

typedef struct {
    Stun2dWorld *world;
    Stun2dBodyId blade, gift;
    // The tag of the last crate that the blade has gone down for.
    uint64_t last_cut;
    bool is_blade_falling;
} Harbour;

static void check(Stun2dStatus status) {
    if (status != STUN2D_OK) {
        fprintf(stderr, "harbour: %s\n", stun2d_last_error());
        exit(EXIT_FAILURE);
    }
}

static Stun2dBodyId add(Stun2dWorld *world, Stun2dBodyType type, Stun2dVec2 position, Stun2dShapeDef shape) {
    Stun2dBodyDef body = stun2d_body_def();
    body.type = type;
    body.position = position;
    body.shapes = (Stun2dShapeDefs){&shape, 1};
    Stun2dBodyId id;
    check(stun2d_world_add_body(world, &body, &id));
    return id;
}

static Stun2dBodyId add_crate(Stun2dWorld *world, Stun2dVec2 position, float width, uint64_t tag) {
    Stun2dShapeDef box = stun2d_box(width, 0.9f);
    box.density = 0.35f;
    Stun2dBodyId crate = add(world, STUN2D_BODY_TYPE_DYNAMIC, position, box);
    check(stun2d_body_set_tag(world, crate, tag));
    return crate;
}

// A post or a beam in the background, which collides with nothing.
static void add_scenery(Stun2dWorld *world, float x, float y, float width, float height) {
    Stun2dShapeDef box = stun2d_box(width, height);
    box.filter.mask = 0;
    add(world, STUN2D_BODY_TYPE_STATIC, stun2d_vec2(x, y), box);
}

static void add_shore(Stun2dWorld *world) {
    const Stun2dVec2 quay[] = {{-12, -3.5f}, {13, -3.5f}, {13, -3}, {-3, -2.8f}, {-6, -2}, {-6.4f, 1}, {-12, 1}};
    add(world, STUN2D_BODY_TYPE_STATIC, stun2d_vec2(0, 0), stun2d_polygon(quay, COUNT(quay)));

    const Stun2dVec2 basin[] = {{-6.27f, 0}, {-6, -2}, {-3, -2.8f}, {13, -3}, {13, 0}};
    const Stun2dWave waves[] = {stun2d_wave(0.2f, 6), stun2d_wave(0.06f, 2.3f)};
    Stun2dWaterDef sea = stun2d_water_polygon(basin, COUNT(basin));
    sea.drag = 2;
    sea.current = stun2d_vec2(2.2f, 0);
    sea.waves = (Stun2dWaves){waves, COUNT(waves)};
    check(stun2d_world_add_water(world, &sea, NULL));
}

static void add_conveyor(Stun2dWorld *world) {
    const Stun2dBelt belt = stun2d_belt(2.2f);
    Stun2dShapeDef deck = stun2d_capsule(stun2d_vec2(-4, 0), stun2d_vec2(4, 0), 0.3f);
    deck.friction = 0.9f;
    deck.belts = (Stun2dBelts){&belt, 1};
    add(world, STUN2D_BODY_TYPE_STATIC, stun2d_vec2(-7.6f, 2.4f), deck);
    add_scenery(world, -10.6f, 1.55f, 0.25f, 1.1f);
    add_scenery(world, -7, 1.55f, 0.25f, 1.1f);
}

// The blade is only for show: `stun2d_world_slice` does the cutting.
static Stun2dBodyId add_blade(Stun2dWorld *world) {
    add_scenery(world, 5.6f, 1.8f, 0.25f, 9.4f);
    add_scenery(world, 4.45f, 6.6f, 2.6f, 0.3f);
    add_scenery(world, 4, 6, 0.7f, 0.9f);
    const Stun2dVec2 outline[] = {{0, 0},         {0.2f, 0.6f},   {0.2f, 3.1f},  {0.06f, 3.1f}, {0.06f, 6.9f},
                                  {-0.06f, 6.9f}, {-0.06f, 3.1f}, {-0.2f, 3.1f}, {-0.2f, 0.6f}};
    Stun2dShapeDef steel = stun2d_polygon(outline, COUNT(outline));
    steel.filter.mask = 0;
    return add(world, STUN2D_BODY_TYPE_KINEMATIC, BLADE_UP, steel);
}

// A balloon is a body that is less dense than the air.
static Stun2dBodyId add_gift(Stun2dWorld *world) {
    Stun2dAir air = stun2d_air();
    air.density = 0.06f;
    air.wind = stun2d_vec2(-0.5f, 0);
    check(stun2d_world_set_air(world, air));

    Stun2dShapeDef skin = stun2d_circle(1.15f);
    skin.density = 0.01f;
    Stun2dBodyId balloon = add(world, STUN2D_BODY_TYPE_DYNAMIC, stun2d_vec2(0, 3.4f), skin);
    Stun2dBodyId gift = add_crate(world, stun2d_vec2(0, 0.1f), 0.77f, GIFT);
    Stun2dJointDef string = stun2d_rope(gift, balloon, stun2d_vec2(0, 0.55f), stun2d_vec2(0, 2.25f));
    check(stun2d_world_add_joint(world, &string, NULL));
    return gift;
}

static void say(const Harbour *harbour, uint64_t tag) {
    Stun2dClock clock;
    check(stun2d_world_clock(harbour->world, &clock));
    if (tag == GIFT) {
        printf("%4.1f s  the gift ", clock.time);
    } else {
        printf("%4.1f s  crate %d ", clock.time, (int)tag);
    }
}

// The blade falls when a new crate is about to be under it, and cuts when it is down.
static void work_blade(Harbour *harbour) {
    Stun2dWorld *world = harbour->world;
    Stun2dPose blade;
    check(stun2d_body_pose(world, harbour->blade, &blade));

    if (harbour->is_blade_falling && blade.position.y <= BLADE_DOWN.y) {
        Stun2dSplits splits;
        check(stun2d_world_slice(world, BLADE_UP, blade.position, NULL, &splits));
        for (size_t i = 0; i < splits.count; i++) {
            say(harbour, splits.items[i].tag);
            printf("is cut into %zu pieces\n", splits.items[i].pieces.count);
        }
        harbour->is_blade_falling = false;
    } else if (!harbour->is_blade_falling) {
        Stun2dQueryFilter cargo = stun2d_query_filter();
        cargo.skip_static = cargo.skip_kinematic = true;
        Stun2dHit hit;
        check(stun2d_world_cast_ray(world, BLADE_UP, BLADE_DOWN, &cargo, &hit));
        if (hit.is_hit && hit.collider.body_tag > harbour->last_cut) {
            harbour->last_cut = hit.collider.body_tag;
            harbour->is_blade_falling = true;
        }
    }

    float speed = harbour->is_blade_falling ? -12.0f : blade.position.y < BLADE_UP.y ? 5.0f : 0.0f;
    check(stun2d_body_set_velocity(world, harbour->blade, stun2d_vec2(0, speed)));
}

static void report(const Harbour *harbour) {
    Stun2dEvents events;
    check(stun2d_world_events(harbour->world, &events));
    for (size_t i = 0; i < events.count; i++) {
        const Stun2dEvent *event = &events.items[i];
        bool is_crate = event->a.body.bits != harbour->blade.bits;
        if (event->kind == STUN2D_EVENT_KIND_WATER_ENTER && is_crate && event->speed > 4) {
            say(harbour, event->a.body_tag);
            printf("splashes into the sea at %.1f m/s\n", event->speed);
        }
    }
}

static void write_paint(FILE *svg, const char *attribute, Stun2dColor color) {
    fprintf(svg, " %s='#%02x%02x%02x' %s-opacity='%.2f'", attribute, color.r, color.g, color.b, attribute,
            color.a / 255.0);
}

static void write_points(FILE *svg, const Stun2dFigure *figure) {
    for (size_t i = 0; i < figure->points.count; i++) {
        fprintf(svg, "%c%.3f %.3f", i == 0 ? 'M' : 'L', figure->points.items[i].x, figure->points.items[i].y);
    }
    fputs(figure->kind == STUN2D_FIGURE_KIND_LINE ? "" : "Z", svg);
}

static void write_figure(FILE *svg, const Stun2dFigure *figure) {
    if (figure->kind == STUN2D_FIGURE_KIND_CIRCLE || figure->kind == STUN2D_FIGURE_KIND_DOT) {
        Stun2dVec2 center = figure->points.items[0];
        float radius = figure->kind == STUN2D_FIGURE_KIND_DOT ? 0.03f : figure->radius;
        fprintf(svg, "<circle cx='%.3f' cy='%.3f' r='%.3f'", center.x, center.y, radius);
    } else {
        fputs("<path d='", svg);
        for (uint32_t ring = 0; ring <= figure->holes; ring++) {
            write_points(svg, figure + ring);
        }
        fputs("'", svg);
    }
    write_paint(svg, "fill", figure->fill);
    write_paint(svg, "stroke", figure->stroke);
    fputs("/>\n", svg);
}

static bool write_picture(Stun2dWorld *world, const char *path) {
    Stun2dFigures figures;
    check(stun2d_world_draw(world, 1, false, &figures));
    FILE *svg = fopen(path, "w");
    if (!svg) {
        return false;
    }
    fputs("<svg xmlns='http://www.w3.org/2000/svg' width='960' height='540' viewBox='-12 -10 24 13.5'>\n", svg);
    fputs("<rect x='-12' y='-10' width='24' height='13.5'", svg);
    write_paint(svg, "fill", stun2d_background());
    fputs("/>\n<g transform='scale(1 -1)' stroke-width='0.04' stroke-linejoin='round'>\n", svg);
    for (size_t i = 0; i < figures.count; i += 1 + figures.items[i].holes) {
        write_figure(svg, &figures.items[i]);
    }
    fputs("</g>\n</svg>\n", svg);
    return fclose(svg) == 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: harbour PICTURE.svg\n", stderr);
        return EXIT_FAILURE;
    }

    Harbour harbour = {0};
    check(stun2d_world_new(NULL, &harbour.world));
    add_shore(harbour.world);
    add_conveyor(harbour.world);
    harbour.blade = add_blade(harbour.world);
    harbour.gift = add_gift(harbour.world);

    uint64_t crates = 0;
    add_crate(harbour.world, stun2d_vec2(-4.4f, 3.15f), 1.5f, ++crates);
    add_crate(harbour.world, stun2d_vec2(-7.8f, 3.15f), 1.2f, ++crates);
    for (int step = 0; step < STEPS; step++) {
        if (step % STEPS_PER_CRATE == 0) {
            add_crate(harbour.world, stun2d_vec2(-11.2f, 3.15f), 1.4f, ++crates);
        }
        work_blade(&harbour);
        check(stun2d_world_step(harbour.world));
        report(&harbour);
    }

    Stun2dPose gift;
    check(stun2d_body_pose(harbour.world, harbour.gift, &gift));
    say(&harbour, GIFT);
    printf("is %.1f m above the sea\n", gift.position.y);

    bool is_written = write_picture(harbour.world, argv[1]);
    if (!is_written) {
        perror(argv[1]);
    }
    check(stun2d_world_free(harbour.world));
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
