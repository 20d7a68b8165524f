// Worlds, bodies, shapes and arrays of them.

#include "harness.h"

TEST(a_body_falls_freely) {
    Stun2dBodyId ball = add_dynamic(world, 0, 0, stun2d_circle(0.5f));
    run(world, 60);
    NEAR(state_of(world, ball).velocity.y, -G, 1e-3);
    Stun2dPose pose;
    OK(stun2d_body_pose(world, ball, &pose));
    NEAR(pose.position.y, -G / 2, 0.03);
}

TEST(settings_scale_gravity_and_can_be_changed) {
    Stun2dSettings settings = stun2d_settings();
    settings.units_per_meter = 100;
    Stun2dWorld *pixels;
    OK(stun2d_world_new(&settings, &pixels));
    Stun2dBodyId ball = add_dynamic(pixels, 0, 0, stun2d_circle(50));
    run(pixels, 6);
    NEAR(state_of(pixels, ball).velocity.y, -98.1, 1e-2);
    OK(stun2d_world_free(pixels));

    OK(stun2d_world_settings(world, &settings));
    settings.substeps = 7;
    OK(stun2d_world_set_settings(world, &settings));
    OK(stun2d_world_set_gravity(world, xy(1, 2)));
    OK(stun2d_world_settings(world, &settings));
    CHECK(settings.substeps == 7 && settings.gravity.is_set && settings.gravity.value.y == 2);
}

TEST(each_form_has_the_mass_of_its_area) {
    const Stun2dVec2 square[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}}, window[] = {{1, 1}, {2, 1}, {2, 2}, {1, 2}};
    const Stun2dPoints hole = {window, COUNT(window)};
    Stun2dShapeDef frame = stun2d_polygon(square, COUNT(square));
    frame.geometry.holes = (Stun2dPaths){&hole, 1};
    const Stun2dShapeDef forms[] = {stun2d_circle(2), stun2d_box(2, 3), stun2d_ellipse(4, 2),
                                    stun2d_capsule(xy(0, 0), xy(3, 0), 1), frame};
    const float areas[] = {4 * PI, 6, 2 * PI, 6 + PI, 15};
    for (size_t i = 0; i < COUNT(forms); i++) {
        Stun2dShapeDef shape = forms[i];
        shape.density = 2;
        NEAR(state_of(world, add_dynamic(world, 0, 0, shape)).mass, 2 * areas[i], 1e-2);
    }
}

TEST(balls_rest_on_a_chain_and_on_a_segment) {
    const Stun2dVec2 line[] = {{-2, 0}, {0, 0}, {2, 0}};
    add_static(world, 0, 0, stun2d_chain(line, COUNT(line)));
    add_static(world, 0, 0, stun2d_segment(xy(5, 1), xy(7, 1)));
    Stun2dBodyId low = add_dynamic(world, 0, 1, stun2d_circle(0.5f)),
                 high = add_dynamic(world, 6, 2, stun2d_circle(0.5f));
    run(world, 90);
    NEAR(state_of(world, low).position.y, 0.5, 0.01);
    NEAR(state_of(world, high).position.y, 1.5, 0.01);
    CHECK(counts_of(world).awake_bodies == 0);
}

TEST(forces_and_impulses_follow_newtons_laws) {
    Stun2dBodyId box = add_dynamic(world, 0, 0, stun2d_box(2, 2));
    const float mass = 4, inertia = mass * 8 / 12;
    OK(stun2d_body_set_gravity_scale(world, box, 0));
    OK(stun2d_body_apply_impulse(world, box, xy(4, 0)));
    OK(stun2d_body_apply_impulse_at(world, box, xy(0, 2), xy(1, 0)));
    OK(stun2d_body_apply_angular_impulse(world, box, 1));
    OK(stun2d_body_apply_force(world, box, xy(60, 0)));
    OK(stun2d_body_apply_force_at(world, box, xy(0, 60), xy(1, 0)));
    OK(stun2d_body_apply_torque(world, box, 120));
    run(world, 1);
    Stun2dBodyState state = state_of(world, box);
    NEAR(state.inertia, inertia, 1e-4);
    NEAR(state.velocity.x, (4 + 1) / mass, 1e-4);
    NEAR(state.velocity.y, (2 + 1) / mass, 1e-4);
    NEAR(state.angular_velocity, (2 + 1 + 1 + 2) / inertia, 1e-4);
}

TEST(points_convert_between_frames) {
    Stun2dBodyId box = add_dynamic(world, 0, 0, stun2d_box(4, 2));
    OK(stun2d_body_set_pose(world, box, xy(10, 0), PI / 2));
    OK(stun2d_body_set_angular_velocity(world, box, 3));
    Stun2dVec2 point;
    OK(stun2d_body_world_point(world, box, xy(2, 0), &point));
    NEAR(point.y, 2, 1e-5);
    OK(stun2d_body_local_point(world, box, xy(9, 0), &point));
    NEAR(point.y, 1, 1e-5);
    OK(stun2d_body_velocity_at(world, box, xy(12, 0), &point));
    NEAR(point.y, 6, 1e-5);

    OK(stun2d_world_shift_origin(world, xy(4, 0)));
    Stun2dAabb of_body, of_shape;
    OK(stun2d_body_aabb(world, box, &of_body));
    OK(stun2d_shape_aabb(world, first_shape(world, box), &of_shape));
    NEAR(of_body.min.x, 5, 1e-4);
    NEAR(of_shape.max.y, 2, 1e-4);
}

TEST(damping_decays_exponentially) {
    Stun2dBodyId ball = add_dynamic(world, 0, 0, stun2d_circle(1));
    OK(stun2d_body_set_velocity(world, ball, xy(1, 0)));
    OK(stun2d_body_set_angular_velocity(world, ball, 1));
    OK(stun2d_body_set_linear_damping(world, ball, 1));
    OK(stun2d_body_set_angular_damping(world, ball, 2));
    run(world, 30);
    NEAR(state_of(world, ball).velocity.x, exp(-0.5), 1e-3);
    NEAR(state_of(world, ball).angular_velocity, exp(-1), 1e-3);
}

TEST(a_kinematic_body_moves_to_its_target_and_a_disabled_one_stays) {
    Stun2dBodyId lift = add_dynamic(world, 0, 0, stun2d_box(1, 1)), ghost = add_dynamic(world, 9, 0, stun2d_box(1, 1));
    OK(stun2d_body_set_type(world, lift, STUN2D_BODY_TYPE_KINEMATIC));
    OK(stun2d_body_move_to(world, lift, xy(0, 1), 0.5f));
    OK(stun2d_body_set_enabled(world, ghost, false));
    run(world, 1);
    Stun2dBodyIds moved;
    OK(stun2d_world_moved_bodies(world, &moved));
    CHECK(moved.count == 1 && moved.items[0].bits == lift.bits);
    run(world, 2);
    NEAR(state_of(world, lift).position.y, 1, 1e-4);
    NEAR(state_of(world, lift).angle, 0.5, 1e-3);
    CHECK(state_of(world, ghost).position.y == 0 && !state_of(world, ghost).is_enabled);
}

TEST(a_definition_has_the_changes_and_makes_an_equal_body) {
    Stun2dBodyId body = add_dynamic(world, 1, 2, stun2d_circle(1));
    Stun2dShapeId shape = first_shape(world, body);
    Stun2dShapeDef form = stun2d_box(2, 1);
    OK(stun2d_shape_set_geometry(world, shape, &form));
    OK(stun2d_shape_set_density(world, shape, 3));
    OK(stun2d_shape_set_friction(world, shape, 0.25f));
    OK(stun2d_shape_set_restitution(world, shape, 0.75f));
    OK(stun2d_shape_set_tag(world, shape, UINT64_MAX));
    OK(stun2d_body_set_lock_rotation(world, body, true));
    OK(stun2d_body_set_awake(world, body, false));

    Stun2dBodyDef def;
    OK(stun2d_body_definition(world, body, &def));
    CHECK(def.lock_rotation && !def.awake && !def.mass.is_set && def.shapes.count == 1);
    const Stun2dShapeDef *read = def.shapes.items;
    CHECK(read->geometry.kind == STUN2D_GEOMETRY_KIND_POLYGON && read->geometry.points.count == 4);
    CHECK(read->friction == 0.25f && read->restitution == 0.75f && read->tag == UINT64_MAX);
    Stun2dBodyId twin;
    OK(stun2d_world_add_body(world, &def, &twin));
    NEAR(state_of(world, twin).mass, 6, 1e-5);
    OK(stun2d_body_set_mass(world, twin, stun2d_some(9)));
    NEAR(state_of(world, twin).mass, 9, 1e-5);
}

TEST(shapes_add_mass_while_they_are_there_and_solid) {
    Stun2dBodyId body = add_dynamic(world, 0, 0, stun2d_box(1, 1)), owner;
    Stun2dShapeDef arm = stun2d_box(3, 1);
    arm.offset = xy(2, 0);
    Stun2dShapeId id;
    OK(stun2d_world_add_shape(world, body, &arm, &id));
    OK(stun2d_shape_body(world, id, &owner));
    CHECK(owner.bits == body.bits);
    NEAR(state_of(world, body).center.x, 1.5, 1e-5);
    OK(stun2d_shape_set_enabled(world, id, false));
    NEAR(state_of(world, body).mass, 1, 1e-5);
    OK(stun2d_world_remove_shape(world, id));
    CHECK(counts_of(world).shapes == 1);
}

TEST(filters_ignored_pairs_and_one_way_platforms_let_bodies_through) {
    Stun2dShapeDef plank = stun2d_box(20, 0.2f);
    plank.one_way = stun2d_some_vec2(0, 1);
    Stun2dBodyId platform = add_static(world, 0, -0.1f, plank), balls[4];
    for (size_t i = 0; i < COUNT(balls); i++) {
        balls[i] = add_dynamic(world, 2 * (float)i, 0.5f, stun2d_circle(0.5f));
    }
    run(world, 5);
    Stun2dFilter nothing = stun2d_filter();
    nothing.mask = 0;
    OK(stun2d_shape_set_filter(world, first_shape(world, balls[1]), nothing));
    OK(stun2d_world_ignore_pair(world, balls[2], platform, true));
    OK(stun2d_body_drop_through(world, balls[3]));
    run(world, 40);
    for (size_t i = 0; i < COUNT(balls); i++) {
        CHECK((state_of(world, balls[i]).position.y > 0) == (i == 0));
    }
}

TEST(arrays_write_and_read_many_bodies) {
    const Stun2dBodyId boxes[] = {add_dynamic(world, 0, 0, stun2d_box(1, 1)),
                                  add_dynamic(world, 0, 0, stun2d_box(2, 1))};
    const Stun2dPose starts[] = {{{0, 0}, 0}, {{10, 0}, 1}};
    const Stun2dMotion velocities[] = {{{6, 0}, 0}, {{0, 0}, 3}};
    const Stun2dMotion impulses[] = {{{0, 0}, 0}, {{4, 0}, 0}}, lifts[] = {{{0, G}, 0}, {{0, 2 * G}, 0}};
    OK(stun2d_world_write_poses(world, boxes, 2, starts));
    OK(stun2d_world_write_velocities(world, boxes, 2, velocities));
    OK(stun2d_world_apply_impulses(world, boxes, 2, impulses));
    OK(stun2d_world_apply_forces(world, boxes, 2, lifts));
    run(world, 1);

    Stun2dMotion motions[2];
    OK(stun2d_world_read_velocities(world, boxes, 2, motions));
    NEAR(motions[1].linear.x, 2, 1e-5);
    NEAR(motions[1].linear.y, 0, 1e-5);
    Stun2dPose poses[2];
    OK(stun2d_world_read_poses(world, boxes, 2, 1, poses));
    NEAR(poses[1].angle, 1 + 3.0 / 60, 1e-4);
    OK(stun2d_world_read_poses(world, boxes, 2, 0.5f, poses));
    NEAR(poses[0].position.x, 6.0 / 120, 1e-5);
    OK(stun2d_world_read_poses(world, NULL, 0, 1, NULL));
}
