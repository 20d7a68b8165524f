// Slices, shatters, carves, fills and explosions.

#include "harness.h"

// By the shoelace formula, so that a clockwise ring counts as negative.
static double ring_area(const Stun2dVec2 *points, size_t count) {
    double twice = 0;
    for (size_t i = 0; i < count; i++) {
        Stun2dVec2 from = points[i], to = points[(i + 1) % count];
        twice += from.x * to.y - to.x * from.y;
    }
    return twice / 2;
}

static double area_of(Stun2dOutlines outlines) {
    double area = 0;
    for (size_t i = 0; i < outlines.count; i++) {
        Stun2dOutline outline = outlines.items[i];
        area += ring_area(outline.points.items, outline.points.count);
        for (size_t hole = 0; hole < outline.holes.count; hole++) {
            area += ring_area(outline.holes.items[hole].items, outline.holes.items[hole].count);
        }
    }
    return area;
}

TEST(a_slice_divides_area_and_mass) {
    Stun2dBodyId box = add_dynamic(world, 0, 0, stun2d_box(4, 2));
    OK(stun2d_body_set_tag(world, box, 8));
    Stun2dSplits splits;
    OK(stun2d_world_slice(world, xy(1, -5), xy(1, 5), NULL, &splits));
    CHECK(splits.count == 1 && splits.items[0].body.bits == box.bits && splits.items[0].tag == 8);
    Stun2dPieces pieces = splits.items[0].pieces;
    CHECK(pieces.count == 2);
    for (size_t i = 0; i < pieces.count; i++) {
        Stun2dBodyState piece = state_of(world, pieces.items[i].body);
        NEAR(piece.mass, piece.center.x > 1 ? 2 : 6, 1e-3);
        NEAR(area_of(pieces.items[i].outlines), piece.mass, 1e-3);
        Stun2dPoints corners;
        OK(stun2d_outline_triangles(world, pieces.items[i].outlines.items, &corners));
        CHECK(corners.count == 2 * 3);
    }
    Stun2dEvent event = run_until(world, STUN2D_EVENT_KIND_SPLIT);
    CHECK(event.a.body.bits == box.bits && event.b.body.bits == pieces.items[0].body.bits);
}

TEST(a_path_cuts_out_a_corner) {
    add_dynamic(world, 0, 0, stun2d_box(4, 4));
    const Stun2dVec2 path[] = {{1, 3}, {1, 1}, {3, 1}};
    Stun2dSplits splits;
    OK(stun2d_world_slice_path(world, path, COUNT(path), NULL, &splits));
    const Stun2dPiece *pieces = splits.items[0].pieces.items;
    NEAR(fmin(area_of(pieces[0].outlines), area_of(pieces[1].outlines)), 1, 1e-3);
}

TEST(a_body_that_is_not_cuttable_is_cut_only_when_it_is_named) {
    Stun2dShapeDef box = stun2d_box(2, 2);
    Stun2dBodyDef def = stun2d_body_def();
    def.shapes = (Stun2dShapeDefs){&box, 1};
    def.cuttable = STUN2D_CUTTABLE_NEVER;
    Stun2dBodyId safe;
    OK(stun2d_world_add_body(world, &def, &safe));
    OK(stun2d_world_slice(world, xy(0, -5), xy(0, 5), NULL, NULL));
    CHECK(counts_of(world).bodies == 1);
    Stun2dPieces pieces;
    OK(stun2d_world_slice_body(world, safe, xy(0, -5), xy(0, 5), &pieces));
    NEAR(area_of(pieces.items[1].outlines), 2, 1e-3);
}

TEST(shards_have_the_area_of_the_whole) {
    Stun2dPieces shards;
    OK(stun2d_world_shatter(world, add_dynamic(world, 0, 0, stun2d_box(3, 2)), stun2d_shatter(7), &shards));
    CHECK(shards.count == 7);
    double area = 0;
    for (size_t i = 0; i < shards.count; i++) {
        area += area_of(shards.items[i].outlines);
    }
    NEAR(area, 6, 1e-2);
}

TEST(a_fragile_body_breaks_when_it_lands) {
    add_ground(world);
    Stun2dShapeDef box = stun2d_box(1, 1);
    Stun2dBodyDef vase = stun2d_body_def();
    vase.position = xy(0, 2);
    vase.shapes = (Stun2dShapeDefs){&box, 1};
    vase.fragile = stun2d_fragile(3, 4);
    OK(stun2d_world_add_body(world, &vase, NULL));
    run_until(world, STUN2D_EVENT_KIND_SPLIT);
    CHECK(counts_of(world).bodies == 1 + 4);
}

TEST(a_carve_makes_a_hole_and_a_fill_closes_it) {
    Stun2dBodyId slab = add_dynamic(world, 0, 0, stun2d_box(4, 4));
    const Stun2dShapeDef tool = stun2d_box(1, 2);
    Stun2dCarvings carvings;
    OK(stun2d_world_carve(world, &tool, NULL, &carvings));
    CHECK(carvings.count == 1 && carvings.items[0].pieces.count == 0);
    NEAR(carvings.items[0].area, 2, 1e-3);

    Stun2dOutlines outlines;
    OK(stun2d_body_outlines(world, slab, NULL, &outlines));
    CHECK(outlines.count == 1 && outlines.items[0].holes.count == 1);
    Stun2dPoints corners;
    OK(stun2d_outline_triangles(world, outlines.items, &corners));
    double area = 0;
    for (size_t i = 0; i < corners.count; i += 3) {
        area += ring_area(corners.items + i, 3);
    }
    NEAR(area, 14, 1e-3);
    OK(stun2d_body_outlines(world, slab, &(Stun2dAabb){{0, 0}, {9, 9}}, &outlines));
    NEAR(area_of(outlines), 14.0 / 4, 1e-3);

    const Stun2dShapeDef plug = stun2d_box(3, 3);
    Stun2dFilling filling;
    OK(stun2d_world_fill(world, slab, &plug, &filling));
    NEAR(filling.area, 2, 1e-3);
}

TEST(a_blast_pushes_what_it_can_see) {
    Stun2dBodyId near = add_dynamic(world, 10, 0, stun2d_box(0.1f, 1)),
                 hidden = add_dynamic(world, 12, 0, stun2d_box(0.5f, 0.5f));
    Stun2dBlasts blasts;
    OK(stun2d_world_explode(world, xy(0, 0), 20, 4, NULL, &blasts));
    CHECK(blasts.count == 1 && blasts.items[0].body.bits == near.bits && state_of(world, hidden).velocity.x == 0);
    NEAR(blasts.items[0].impulse.x, 4 * 1 * 0.5, 0.05);
    NEAR(state_of(world, near).velocity.x, blasts.items[0].impulse.x / 0.1, 1e-3);
}

TEST(a_list_outlives_every_other_function) {
    for (int i = 0; i < 3; i++) {
        add_dynamic(world, 5 * (float)i, 0, stun2d_box(2, 2));
    }
    Stun2dContents contents;
    OK(stun2d_world_contents(world, &contents));
    for (size_t i = 0; i < contents.bodies.count; i++) {
        Stun2dBodyIds moved;
        Stun2dPieces shards;
        OK(stun2d_world_shatter(world, contents.bodies.items[i], stun2d_shatter(2), &shards));
        run(world, 1);
        OK(stun2d_world_moved_bodies(world, &moved));
        CHECK(state_of(world, shards.items[1].body).mass < 4);
    }
    CHECK(counts_of(world).bodies == 6);
}
