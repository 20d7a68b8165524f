// Bad input, and the general call.

#include "harness.h"

#include <stdio.h>

TEST(a_null_pointer_is_an_error_that_names_it) {
    Stun2dBodyId ball = add_dynamic(world, 0, 0, stun2d_circle(1));
    uint64_t before = hash_of(world);
    Stun2dPose pose;
    Stun2dWorld *other;
    FAILS(stun2d_world_step(NULL), STUN2D_ERROR_NULL, "world is null");
    FAILS(stun2d_world_free(NULL), STUN2D_ERROR_NULL, "world is null");
    FAILS(stun2d_prefab_free(NULL), STUN2D_ERROR_NULL, "prefab is null");
    FAILS(stun2d_world_new(NULL, NULL), STUN2D_ERROR_NULL, "out is null");
    FAILS(stun2d_body_pose(NULL, ball, &pose), STUN2D_ERROR_NULL, "world is null");
    FAILS(stun2d_body_pose(world, ball, NULL), STUN2D_ERROR_NULL, "out is null");
    FAILS(stun2d_world_events(world, NULL), STUN2D_ERROR_NULL, "out is null");
    FAILS(stun2d_world_add_body(world, NULL, NULL), STUN2D_ERROR_NULL, "body is null");
    FAILS(stun2d_world_copy(world, NULL), STUN2D_ERROR_NULL, "source is null");
    FAILS(stun2d_world_step_with_hook(world, NULL, NULL), STUN2D_ERROR_NULL, "hook is null");
    FAILS(stun2d_world_from_scene(NULL, &other), STUN2D_ERROR_NULL, "text is null");
    FAILS(stun2d_world_load(NULL, 9, &other), STUN2D_ERROR_NULL, "snapshot is null");
    FAILS(stun2d_world_read_poses(world, NULL, 1, 1, &pose), STUN2D_ERROR_NULL, "bodies is null");
    FAILS(stun2d_world_read_poses(world, &ball, 1, 1, NULL), STUN2D_ERROR_NULL, "out is null");
    FAILS(stun2d_world_spawn(world, NULL, stun2d_placement(xy(0, 0)), NULL), STUN2D_ERROR_NULL, "prefab is null");
    Stun2dShapeDef polygon = stun2d_polygon(NULL, 3);
    FAILS(stun2d_world_add_shape(world, ball, &polygon, NULL), STUN2D_ERROR_NULL, "shape.geometry.points is null");
    CHECK(hash_of(world) == before);
}

TEST(a_bad_value_is_named_and_changes_nothing) {
    uint64_t before = hash_of(world);
    Stun2dShapeDef shapes[] = {stun2d_box(1, 1), stun2d_circle(NAN)};
    Stun2dBodyDef body = stun2d_body_def();
    body.shapes = (Stun2dShapeDefs){shapes, COUNT(shapes)};
    Stun2dBodyId id = {123};
    FAILS(stun2d_world_add_body(world, &body, &id), STUN2D_ERROR_INVALID, "shapes[1].radius is NaN");
    shapes[1].geometry.kind = 99;
    FAILS(stun2d_world_add_body(world, &body, &id), STUN2D_ERROR_INVALID, "body.shapes[1].geometry.kind is 99");
    body.shapes.count = (size_t)-1;
    FAILS(stun2d_world_add_body(world, &body, &id), STUN2D_ERROR_INVALID, "body.shapes has a count of");
    body.type = UINT32_MAX;
    FAILS(stun2d_world_add_body(world, &body, &id), STUN2D_ERROR_INVALID, "body.type is 4294967295");

    Stun2dFieldDef field = stun2d_field_radial(xy(0, 0), 1, 3);
    FAILS(stun2d_world_add_field(world, &field, NULL), STUN2D_ERROR_INVALID, "field.falloff is 3");
    FAILS(stun2d_world_set_threads(world, 0), STUN2D_ERROR_INVALID, "threads is 0");
    FAILS(stun2d_world_find_body(world, "\xff", &id), STUN2D_ERROR_INVALID, "name is not UTF-8");
    Stun2dFigures figures;
    FAILS(stun2d_world_draw(world, NAN, false, &figures), STUN2D_ERROR_INVALID, "blend is NaN");
    const Stun2dRay rays[] = {{{0, 0}, {1, 0}}, {{0, 0}, {INFINITY, 0}}};
    Stun2dHit hits[2];
    FAILS(stun2d_world_cast_rays(world, rays, 2, NULL, hits), STUN2D_ERROR_INVALID, "rays[1].to");
    FAILS(stun2d_world_cast_rays(world, rays, SIZE_MAX, NULL, hits), STUN2D_ERROR_INVALID, "count");
    CHECK(id.bits == 123 && hash_of(world) == before);
}

TEST(any_byte_but_zero_is_true) {
    Stun2dBodyDef body = stun2d_body_def();
    body.angular_velocity = 1;
    memset(&body.lock_rotation, 0xfe, 1);
    Stun2dBodyId id;
    OK(stun2d_world_add_body(world, &body, &id));
    run(world, 1);
    CHECK(state_of(world, id).angle == 0);
}

TEST(ids_that_are_zeroed_stale_or_foreign_name_nothing) {
    Stun2dBodyId gone = add_dynamic(world, 0, 0, stun2d_circle(1));
    OK(stun2d_world_remove_body(world, gone));
    add_dynamic(world, 0, 0, stun2d_circle(1));
    Stun2dWorld *other;
    OK(stun2d_world_new(NULL, &other));
    const Stun2dBodyId ids[] = {NO_BODY, gone, add_ground(other), {UINT64_MAX}};
    for (size_t i = 0; i < COUNT(ids); i++) {
        Stun2dPose pose;
        FAILS(stun2d_body_set_velocity(world, ids[i], xy(1, 0)), STUN2D_ERROR_STALE, "body");
        FAILS(stun2d_world_read_poses(world, &ids[i], 1, 1, &pose), STUN2D_ERROR_STALE, "row 0");
    }
    OK(stun2d_world_free(other));
}

TEST(the_general_call_takes_and_gives_json) {
    const char *json;
    OK(stun2d_call(world, "world.add_body", 0, "[{\"shapes\": [{\"type\": \"box\", \"size\": [2, 3]}]}]", &json));
    unsigned index, generation;
    CHECK(sscanf(json, "[%u,%u]", &index, &generation) == 2);
    Stun2dBodyId box = {(uint64_t)generation << 32 | index};
    OK(stun2d_call(world, "body.scale", box.bits, "[[2, 1]]", NULL));
    NEAR(state_of(world, box).mass, 12, 1e-4);
    OK(stun2d_call(world, "body.area", box.bits, "[]", &json));
    NEAR(atof(json), 12, 1e-4);
    OK(stun2d_call(world, "body.max_speed", box.bits, "[]", &json));
    CHECK(strcmp(json, "null") == 0);

    char arguments[64];
    snprintf(arguments, sizeof arguments, "[[%u, %u]]", index, generation);
    OK(stun2d_call(world, "world.remove_body", 0, arguments, NULL));
    FAILS(stun2d_call(world, "body.area", box.bits, "[]", &json), STUN2D_ERROR_STALE, "body");
    FAILS(stun2d_call(world, "body.fly", 0, "[]", &json), STUN2D_ERROR_INVALID, "`body.fly`");
    FAILS(stun2d_call(world, "world.gravity", 0, "{", &json), STUN2D_ERROR_INVALID, "give a JSON array");
    FAILS(stun2d_call(world, "world.set_gravity", 0, "[true]", &json), STUN2D_ERROR_INVALID, "gravity");
    CHECK(strstr(stun2d_call_list(), "\nbody.set_tyre(index: integer, angle: number, motor: json)\n"));
}
