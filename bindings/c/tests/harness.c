// Runs every test, and stops at the first check that fails.

#include "harness.h"

#include <stdio.h>

static struct {
    const char *name;
    void (*run)(Stun2dWorld *);
} tests[256];
static size_t test_count, current;

const Stun2dBodyId NO_BODY = {0};

void add_test(const char *name, void (*test)(Stun2dWorld *)) {
    if (test_count == COUNT(tests)) {
        abort();
    }
    tests[test_count].name = name;
    tests[test_count++].run = test;
}

void check_true(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, tests[current].name, text);
        _Exit(EXIT_FAILURE);
    }
}

void check_near(double value, double expected, double tolerance, const char *text, const char *file, int line) {
    char message[256];
    snprintf(message, sizeof message, "%s is %g, not %g within %g", text, value, expected, tolerance);
    check_true(fabs(value - expected) <= tolerance, message, file, line);
}

void check_status(Stun2dStatus status, Stun2dStatus expected, const char *words, const char *file, int line) {
    if (status != expected || !strstr(stun2d_last_error(), words)) {
        char message[512];
        snprintf(message, sizeof message, "the status is %u, and the last error is: %s", status, stun2d_last_error());
        check_true(false, message, file, line);
    }
}

Stun2dVec2 xy(float x, float y) {
    return stun2d_vec2(x, y);
}

static Stun2dBodyId add(Stun2dWorld *world, Stun2dBodyType type, Stun2dVec2 position, Stun2dShapeDef shape) {
    Stun2dBodyDef body = stun2d_body_def();
    body.type = type;
    body.position = position;
    body.shapes = (Stun2dShapeDefs){&shape, 1};
    Stun2dBodyId id;
    OK(stun2d_world_add_body(world, &body, &id));
    return id;
}

Stun2dBodyId add_dynamic(Stun2dWorld *world, float x, float y, Stun2dShapeDef shape) {
    return add(world, STUN2D_BODY_TYPE_DYNAMIC, xy(x, y), shape);
}

Stun2dBodyId add_static(Stun2dWorld *world, float x, float y, Stun2dShapeDef shape) {
    return add(world, STUN2D_BODY_TYPE_STATIC, xy(x, y), shape);
}

Stun2dBodyId add_ground(Stun2dWorld *world) {
    return add_static(world, 0, -0.5f, stun2d_box(100, 1));
}

Stun2dJointId add_joint(Stun2dWorld *world, Stun2dJointDef joint) {
    Stun2dJointId id;
    OK(stun2d_world_add_joint(world, &joint, &id));
    return id;
}

Stun2dShapeId first_shape(Stun2dWorld *world, Stun2dBodyId body) {
    Stun2dShapeIds shapes;
    OK(stun2d_body_shapes(world, body, &shapes));
    CHECK(shapes.count > 0);
    return shapes.items[0];
}

Stun2dBodyState state_of(const Stun2dWorld *world, Stun2dBodyId body) {
    Stun2dBodyState state;
    OK(stun2d_body_state(world, body, &state));
    return state;
}

Stun2dCounts counts_of(const Stun2dWorld *world) {
    Stun2dCounts counts;
    OK(stun2d_world_counts(world, &counts));
    return counts;
}

uint64_t hash_of(const Stun2dWorld *world) {
    uint64_t hash;
    OK(stun2d_world_state_hash(world, &hash));
    return hash;
}

void run(Stun2dWorld *world, int steps) {
    while (steps-- > 0) {
        OK(stun2d_world_step(world));
    }
}

Stun2dEvent run_until(Stun2dWorld *world, Stun2dEventKind kind) {
    for (int step = 0;; step++) {
        CHECK(step < 120);
        run(world, 1);
        Stun2dEvents events;
        OK(stun2d_world_events(world, &events));
        for (size_t i = 0; i < events.count; i++) {
            if (events.items[i].kind == kind) {
                return events.items[i];
            }
        }
    }
}

int main(void) {
    Stun2dSettings settings = stun2d_settings();
    settings.gravity = stun2d_some_vec2(0, -G);
    for (current = 0; current < test_count; current++) {
        Stun2dWorld *world;
        OK(stun2d_world_new(&settings, &world));
        tests[current].run(world);
        OK(stun2d_world_free(world));
    }
    printf("%zu passed, 0 failed\n", test_count);
    return test_count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
