// Characters, belts, water, air and fields.

#include "harness.h"

TEST(a_character_walks_to_a_wall_and_jumps) {
    add_ground(world);
    Stun2dBodyId wall = add_static(world, 3, 5, stun2d_box(1, 10));
    Stun2dBodyId hero = add_dynamic(world, 0, 1, stun2d_box(1, 2));
    OK(stun2d_body_set_type(world, hero, STUN2D_BODY_TYPE_KINEMATIC));
    OK(stun2d_body_set_character(world, hero, stun2d_character()));
    OK(stun2d_character_walk(world, hero, 3));
    run(world, 30);
    NEAR(state_of(world, hero).position.x, 1.5, 0.06);
    run(world, 20);
    Stun2dCharacterState state;
    OK(stun2d_character_state(world, hero, &state));
    CHECK(state.ground.is_set && state.wall.collider.body.bits == wall.bits && !state.ceiling.is_set);
    NEAR(state.wall.normal.x, -1, 1e-3);

    OK(stun2d_character_jump(world, hero, 5));
    run(world, 30);
    NEAR(state_of(world, hero).position.y, 1 + 5 * 5 / (2 * G), 0.06);
}

TEST(a_move_stops_at_a_step_unless_it_is_walked) {
    add_ground(world);
    add_static(world, 6, 0.1f, stun2d_box(10, 0.2f));
    Stun2dBodyId box = add_dynamic(world, 0, 0.505f, stun2d_box(1, 1));
    Stun2dSlide slide;
    OK(stun2d_world_move_and_slide(world, box, xy(2, 0), (Stun2dCharacter){0}, &slide));
    NEAR(slide.travel.x, 0.5, 0.03);
    OK(stun2d_world_move_and_slide(world, box, xy(2, 0), stun2d_character(), &slide));
    NEAR(slide.travel.x, 2, 0.03);
    NEAR(slide.travel.y, 0.2, 0.03);
}

TEST(a_belt_carries_a_box_at_its_speed) {
    Stun2dShapeId deck = first_shape(world, add_ground(world));
    const Stun2dBelt belts[] = {stun2d_belt_face(xy(0, 1), 2), stun2d_belt_arc(-2, -1, 5), stun2d_belt(7)};
    OK(stun2d_shape_set_belts(world, deck, belts, COUNT(belts)));
    Stun2dBodyId box = add_dynamic(world, 0, 0.5f, stun2d_box(2, 1));
    run(world, 30);
    NEAR(state_of(world, box).velocity.x, 2, 0.01);
    double distance;
    OK(stun2d_shape_belt_distance(world, deck, 1, &distance));
    NEAR(distance, 2.5, 1e-3);
    FAILS(stun2d_shape_belt_distance(world, deck, 3, &distance), STUN2D_ERROR_INVALID, "index is 3");

    OK(stun2d_shape_set_belt_speed(world, deck, 1));
    run(world, 30);
    NEAR(state_of(world, box).velocity.x, 1, 0.01);
    Stun2dShapeDef def;
    OK(stun2d_shape_definition(world, deck, &def));
    CHECK(def.belts.count == 3 && def.belts.items[1].region == STUN2D_BELT_REGION_ARC);
    NEAR(def.belts.items[1].to - def.belts.items[1].from, 1, 1e-5);
}

TEST(a_raft_floats_by_archimedes_principle) {
    Stun2dWaterDef pool = stun2d_water_rect(xy(-9, -9), xy(9, 0));
    pool.viscosity = 8;
    pool.tag = 4;
    Stun2dWaterId water;
    OK(stun2d_world_add_water(world, &pool, &water));
    Stun2dShapeDef wood = stun2d_box(4, 1);
    wood.density = 0.4f;
    Stun2dBodyId raft = add_dynamic(world, 0, 0.95f, wood);
    Stun2dEvent splash = run_until(world, STUN2D_EVENT_KIND_WATER_ENTER);
    CHECK(splash.water.bits == water.bits && splash.tag == 4 && splash.a.body.bits == raft.bits);
    run(world, 180);
    float share;
    OK(stun2d_body_wet_share(world, raft, &share));
    NEAR(share, 0.4, 0.01);
    NEAR(state_of(world, raft).position.y, 0.1, 0.01);
    OK(stun2d_world_remove_water(world, water));
    CHECK(run_until(world, STUN2D_EVENT_KIND_WATER_EXIT).a.body.bits == raft.bits);
}

TEST(water_can_be_reshaped_and_has_waves) {
    const Stun2dVec2 valley[] = {{-4, 1}, {0, -3}, {4, 1}};
    Stun2dWaterDef def = stun2d_water_polygon(valley, COUNT(valley));
    Stun2dWaterId water, found;
    OK(stun2d_world_add_water(world, &def, &water));
    OK(stun2d_world_water_at(world, xy(3, -2), &found));
    CHECK(found.bits == 0);
    OK(stun2d_world_water_at(world, xy(0, -2), &found));
    CHECK(found.bits == water.bits);

    OK(stun2d_water_definition(world, water, &def));
    const Stun2dWave wave = stun2d_wave(0.25f, 2);
    def.waves = (Stun2dWaves){&wave, 1};
    OK(stun2d_world_set_water(world, water, &def));
    // Two points a quarter of a wavelength apart give the sine and the cosine of one phase.
    Stun2dOptionalVec2 here, there;
    OK(stun2d_world_water_surface(world, xy(0, 0), &here));
    OK(stun2d_world_water_surface(world, xy(0.5f, 0), &there));
    NEAR(hypot(here.value.y - 1, there.value.y - 1), 0.25, 0.01);
}

TEST(a_balloon_rises_by_its_buoyancy) {
    Stun2dAir air = stun2d_air();
    air.density = 2;
    air.drag = air.added_mass = 0;
    OK(stun2d_world_set_air(world, air));
    Stun2dBodyId balloon = add_dynamic(world, 0, 0, stun2d_circle(1));
    run(world, 30);
    NEAR(state_of(world, balloon).velocity.y, 0.5 * G * (2 - 1), 0.05);
    OK(stun2d_world_set_air(world, (Stun2dAir){0}));
    OK(stun2d_world_air(world, &air));
    CHECK(!air.is_set);
}

TEST(fields_accelerate_bodies) {
    OK(stun2d_world_set_gravity(world, xy(0, 0)));
    Stun2dBodyId ball = add_dynamic(world, 0, 0, stun2d_circle(0.5f));
    Stun2dFieldDef def = stun2d_field_uniform(xy(-9, -9), xy(9, 9), xy(0, 6));
    Stun2dFieldId field;
    OK(stun2d_world_add_field(world, &def, &field));
    run(world, 1);
    NEAR(state_of(world, ball).velocity.y, 6.0 / 60, 1e-4);

    def = stun2d_field_radial(xy(10, 0), 12, STUN2D_FALLOFF_LINEAR);
    def.radius = stun2d_some(20);
    OK(stun2d_world_set_field(world, field, &def));
    run(world, 1);
    NEAR(state_of(world, ball).velocity.x, 12 * 0.5 / 60, 1e-4);
    OK(stun2d_field_definition(world, field, &def));
    CHECK(def.kind == STUN2D_FIELD_KIND_RADIAL && def.falloff == STUN2D_FALLOFF_LINEAR && def.radius.value == 20);
    OK(stun2d_world_remove_field(world, field));
    FAILS(stun2d_field_definition(world, field, &def), STUN2D_ERROR_STALE, "field");
}

TEST(a_floor_zone_scales_the_friction_that_a_general_call_sets) {
    OK(stun2d_world_set_gravity(world, xy(0, 0)));
    Stun2dFieldDef ice = stun2d_field_floor(xy(-9, -9), xy(9, 9), xy(0, 0), 0.5f);
    OK(stun2d_world_add_field(world, &ice, NULL));
    Stun2dBodyId puck = add_dynamic(world, 0, 0, stun2d_circle(0.5f));
    OK(stun2d_call(world, "body.set_floor", puck.bits, "[{\"deceleration\": 4}]", NULL));
    OK(stun2d_body_set_velocity(world, puck, xy(3, 0)));
    run(world, 30);
    NEAR(state_of(world, puck).velocity.x, 3 - 4 * 0.5 * 0.5, 0.02);
}
