// Liquids, soft bodies and the elastic joint.

#include "harness.h"

static Stun2dLiquidId add_liquid(Stun2dWorld *world, Stun2dLiquidDef def) {
    Stun2dLiquidId liquid;
    OK(stun2d_world_add_liquid(world, &def, &liquid));
    return liquid;
}

static float area_of(const Stun2dWorld *world, Stun2dLiquidId liquid) {
    Stun2dLiquidState state;
    OK(stun2d_liquid_state(world, liquid, &state));
    return state.area;
}

TEST(poured_liquid_is_measured_and_drained) {
    Stun2dLiquidId liquid = add_liquid(world, stun2d_liquid());
    Stun2dShapeDef block = stun2d_box(1, 1), half = stun2d_box(2, 2);
    half.offset = xy(1, 0);
    float poured, inside, drained;
    OK(stun2d_liquid_pour(world, liquid, &block, xy(2, 0), &poured));
    OK(stun2d_liquid_area_in(world, liquid, &half, &inside));
    NEAR(poured, 1, 0.1);
    NEAR(inside, 0.5, 0.06);
    Stun2dLiquidHit hit;
    OK(stun2d_liquid_cast_ray(world, liquid, xy(0, 2), xy(0, 0), &hit));
    CHECK(hit.is_set && hit.velocity.x == 2);
    NEAR(hit.point.y, 0.5, 0.06);
    Stun2dOutlines outlines;
    OK(stun2d_liquid_outlines(world, liquid, 1, &outlines));
    CHECK(outlines.count == 1);

    OK(stun2d_liquid_drain(world, liquid, &half, &drained));
    CHECK(drained == inside);
    NEAR(area_of(world, liquid), poured - drained, 1e-5);
    OK(stun2d_world_remove_liquid(world, liquid));
    FAILS(stun2d_liquid_drain(world, liquid, &half, NULL), STUN2D_ERROR_STALE, "liquid");
}

TEST(a_drop_flies_on_a_parabola_and_joins_water) {
    Stun2dWaterDef pool = stun2d_water_rect(xy(-9, -9), xy(9, 0));
    OK(stun2d_world_add_water(world, &pool, NULL));
    Stun2dLiquidDef def = stun2d_liquid();
    def.tag = 7;
    Stun2dLiquidId liquid = add_liquid(world, def);
    const Stun2dVec2 point = {0, 1}, velocity = {3, 0};
    FAILS(stun2d_liquid_add_particles(world, liquid, NULL, NULL, 1), STUN2D_ERROR_NULL, "points");
    OK(stun2d_liquid_add_particles(world, liquid, &point, &velocity, 1));
    run(world, 12);
    Stun2dParticles drops;
    OK(stun2d_liquid_particles(world, liquid, 0, &drops));
    CHECK(drops.count == 1);
    NEAR(drops.items[0].position.x, 3 * 11 / 60.0, 1e-3);
    NEAR(drops.items[0].velocity.y, -G * 0.2, 0.01);
    Stun2dEvent joined = run_until(world, STUN2D_EVENT_KIND_LIQUID_JOINED);
    CHECK(joined.liquid.bits == liquid.bits && joined.liquid_tag == 7 && joined.water.bits != 0 && joined.tag == 0);
    NEAR(joined.area, 0.01, 1e-6);
    NEAR(joined.point.x, 3 * sqrt(2 / G), 0.1);
}

TEST(an_emitter_pours_its_width_times_its_speed) {
    Stun2dLiquidId liquid = add_liquid(world, stun2d_liquid());
    Stun2dLiquidDef def;
    OK(stun2d_liquid_definition(world, liquid, &def));
    const Stun2dEmitter tap = {{0, 0}, {0, -3}, 0.2f, {0, 0}};
    def.emitters = (Stun2dEmitters){&tap, 1};
    OK(stun2d_world_set_liquid(world, liquid, &def));
    run(world, 20);
    NEAR(area_of(world, liquid), 0.2 * 3 / 3, 0.025);
}

TEST(a_jellys_mesh_covers_its_outline) {
    Stun2dSoftBodyDef def = stun2d_jelly(stun2d_box(2, 1).geometry);
    def.position = xy(5, 0);
    def.density = 3;
    def.cell_size = stun2d_some(0.5f);
    Stun2dSoftBodyId jelly;
    OK(stun2d_world_add_soft_body(world, &def, &jelly));
    Stun2dSoftMesh mesh;
    OK(stun2d_soft_body_mesh(world, jelly, 1, &mesh));
    double area = 0;
    for (size_t i = 0; i < mesh.indices.count; i += 3) {
        const uint32_t *corners = mesh.indices.items + i;
        const Stun2dVec2 *points = mesh.positions.items;
        Stun2dVec2 a = points[corners[0]], b = points[corners[1]], c = points[corners[2]];
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
        NEAR(a.x - mesh.rest_positions.items[corners[0]].x, 5, 1e-4);
    }
    NEAR(area, 2, 0.02);

    run(world, 6);
    Stun2dSoftBodyState state;
    OK(stun2d_soft_body_state(world, jelly, &state));
    NEAR(state.mass, 6, 0.06);
    NEAR(state.velocity.y, -G * 0.1, 0.01);
    CHECK(state.cells.count == counts_of(world).bodies && state.bonds.count == counts_of(world).joints);
    FAILS(stun2d_soft_body_set_pressure(world, jelly, 1), STUN2D_ERROR_INVALID, "skin");
    OK(stun2d_world_remove_soft_body(world, jelly));
    CHECK(counts_of(world).bodies == 0);
}

TEST(a_skin_is_pumped_up) {
    Stun2dSoftBodyDef def = stun2d_skin(stun2d_circle(1).geometry, 20);
    Stun2dSoftBodyId ball;
    OK(stun2d_world_add_soft_body(world, &def, &ball));
    OK(stun2d_soft_body_set_pressure(world, ball, 50));
    Stun2dSoftBodyState state;
    OK(stun2d_soft_body_state(world, ball, &state));
    NEAR(state.pressure, 50, 0.1);
    Stun2dBodyId top;
    OK(stun2d_soft_body_cell_at(world, ball, xy(0, 5), &top));
    NEAR(state_of(world, top).center.y, 1, 0.15);
}

TEST(a_scenes_liquid_and_soft_body_are_found_by_name) {
    Stun2dWorld *staged;
    OK(stun2d_world_from_scene("{\"liquids\": [{\"name\": \"oil\"}], \"soft_bodies\": [{\"name\": \"blob\","
                               "\"shape\": {\"type\": \"circle\", \"radius\": 1}}]}",
                               &staged));
    Stun2dLiquidId oil;
    Stun2dLiquidIds liquids;
    OK(stun2d_world_find_liquid(staged, "oil", &oil));
    OK(stun2d_world_liquids(staged, &liquids));
    CHECK(liquids.count == 1 && liquids.items[0].bits == oil.bits);
    Stun2dSoftBodyId blob;
    Stun2dSoftBodyIds soft_bodies;
    OK(stun2d_world_find_soft_body(staged, "blob", &blob));
    OK(stun2d_world_soft_bodies(staged, &soft_bodies));
    CHECK(soft_bodies.count == 1 && soft_bodies.items[0].bits == blob.bits);
    OK(stun2d_world_free(staged));
}

TEST(an_elastic_joint_sags_by_hookes_law) {
    Stun2dBodyId weight = add_dynamic(world, 0, 0, stun2d_box(1, 1));
    Stun2dJointDef bush = stun2d_elastic(NO_BODY, weight, xy(0, 0));
    bush.spring = stun2d_spring_stiffness(200, 1);
    add_joint(world, bush);
    run(world, 45);
    NEAR(state_of(world, weight).position.y, -G / 200, 0.002);
}
