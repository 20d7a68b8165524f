// Joints, cords and tracks.

#include "harness.h"

static Stun2dJointState joint_state(const Stun2dWorld *world, Stun2dJointId joint) {
    Stun2dJointState state;
    OK(stun2d_joint_state(world, joint, &state));
    return state;
}

TEST(joints_that_hold_a_weight_carry_it) {
    Stun2dBodyId boxes[6];
    for (size_t i = 0; i < COUNT(boxes); i++) {
        boxes[i] = add_dynamic(world, 5 * (float)i, 0, stun2d_box(2, 1));
    }
    Stun2dJointDef brake = stun2d_friction(NO_BODY, boxes[5], xy(25, 0));
    brake.max_force = stun2d_some(100);
    const Stun2dJointDef holders[] = {
        stun2d_revolute(NO_BODY, boxes[0], xy(0, 1)),
        stun2d_distance(NO_BODY, boxes[1], xy(5, 3), xy(5, 0)),
        stun2d_rope(NO_BODY, boxes[2], xy(10, 3), xy(10, 0)),
        stun2d_weld(NO_BODY, boxes[3], xy(14, 0)),
        stun2d_prismatic(NO_BODY, boxes[4], xy(20, 0), xy(1, 0)),
        brake,
    };
    Stun2dJointId joints[COUNT(holders)];
    for (size_t i = 0; i < COUNT(holders); i++) {
        joints[i] = add_joint(world, holders[i]);
    }
    run(world, 20);
    for (size_t i = 0; i < COUNT(joints); i++) {
        NEAR(joint_state(world, joints[i]).force.y, 2 * G, 0.01);
    }
}

TEST(a_motor_turns_a_gear_until_a_limit) {
    Stun2dJointId hinges[2];
    for (int i = 0; i < 2; i++) {
        Stun2dBodyId cog = add_dynamic(world, 3 * (float)i, 0, stun2d_circle(1));
        hinges[i] = add_joint(world, stun2d_revolute(NO_BODY, cog, xy(3 * (float)i, 0)));
    }
    add_joint(world, stun2d_gear(hinges[0], hinges[1], 2));
    OK(stun2d_joint_set_motor(world, hinges[0], stun2d_motor(2, 1000)));
    OK(stun2d_joint_set_limit(world, hinges[0], stun2d_limit(-INFINITY, 1.5f)));
    run(world, 30);
    NEAR(joint_state(world, hinges[0]).angle, 1, 0.02);
    run(world, 30);
    NEAR(joint_state(world, hinges[1]).angle, -0.75, 0.02);

    OK(stun2d_joint_set_motor(world, hinges[0], (Stun2dMotor){0}));
    Stun2dJointDef def;
    OK(stun2d_joint_definition(world, hinges[0], &def));
    CHECK(def.kind == STUN2D_JOINT_KIND_REVOLUTE && def.a.bits == 0 && !def.motor.is_set && def.limit.high == 1.5f);
}

TEST(springs_sag_by_hookes_law) {
    Stun2dJointDef wheel = stun2d_wheel(NO_BODY, add_dynamic(world, 0, 0, stun2d_box(2, 1)), xy(0, 0), xy(0, 1));
    wheel.spring = stun2d_spring_stiffness(200, 1);
    Stun2dJointId joint = add_joint(world, wheel);
    run(world, 60);
    NEAR(joint_state(world, joint).travel, -2 * G / 200, 0.002);
    OK(stun2d_joint_set_spring(world, joint, stun2d_spring(2, 1)));
    run(world, 60);
    NEAR(joint_state(world, joint).travel, -G / (16 * PI * PI), 0.002);
}

TEST(a_pulley_is_an_atwood_machine) {
    Stun2dBodyId light = add_dynamic(world, -3, 0, stun2d_box(1, 1)),
                 heavy = add_dynamic(world, 3, 0, stun2d_box(3, 1));
    add_joint(world, stun2d_pulley(light, heavy, xy(-3, 0), xy(3, 0), xy(-3, 9), xy(3, 9)));
    run(world, 30);
    NEAR(state_of(world, light).velocity.y, 0.5 * G * (3 - 1) / (3 + 1), 0.02);
}

TEST(target_and_motor_joints_follow_their_targets) {
    OK(stun2d_world_set_gravity(world, xy(0, 0)));
    Stun2dBodyId dragged = add_dynamic(world, 0, 0, stun2d_circle(0.5f));
    Stun2dBodyId driven = add_dynamic(world, 0, 9, stun2d_circle(0.5f));
    OK(stun2d_joint_set_target(world, add_joint(world, stun2d_target(dragged, xy(0, 0), xy(1, 0))), xy(2, 0)));
    OK(stun2d_joint_set_target_angle(world, add_joint(world, stun2d_motor_to(NO_BODY, driven, xy(1, 9), 0)), 1));
    run(world, 60);
    NEAR(state_of(world, dragged).position.x, 2, 0.01);
    NEAR(state_of(world, driven).position.x, 1, 0.01);
    NEAR(state_of(world, driven).angle, 1, 0.01);
}

TEST(a_rope_can_be_let_out_disabled_and_removed) {
    Stun2dBodyId box = add_dynamic(world, 0, -1, stun2d_box(1, 1));
    Stun2dJointId rope = add_joint(world, stun2d_rope(NO_BODY, box, xy(0, 0), xy(0, -1)));
    OK(stun2d_joint_set_length(world, rope, 1.5f));
    run(world, 40);
    NEAR(joint_state(world, rope).anchors[1].y, -1.5, 0.01);
    OK(stun2d_joint_set_enabled(world, rope, false));
    run(world, 6);
    NEAR(state_of(world, box).velocity.y, -0.1 * G, 0.02);
    Stun2dJointIds joints;
    OK(stun2d_body_joints(world, box, &joints));
    CHECK(joints.count == 1 && joints.items[0].bits == rope.bits);
    OK(stun2d_world_remove_joint(world, rope));
    CHECK(counts_of(world).joints == 0);
}

TEST(a_cord_carries_a_weight_until_it_is_cut) {
    Stun2dCordDef def = stun2d_cord(xy(0, 0), xy(0, -2), 0.05f);
    def.b = add_dynamic(world, 0, -2.5f, stun2d_box(1, 1));
    def.links = 8;
    def.tag = 5;
    Stun2dCordId cord;
    OK(stun2d_world_add_cord(world, &def, &cord));
    run(world, 20);
    Stun2dCordState state;
    OK(stun2d_cord_state(world, cord, &state));
    CHECK(state.is_whole && state.links.count == 8 && state.hinges.count == 9);
    CHECK(state.tie_a.bits == state.hinges.items[0].bits && state.tie_b.bits == state.hinges.items[8].bits);
    NEAR(state.tension, (1 + 2 * 0.05) * G, 0.3);

    OK(stun2d_world_slice(world, xy(-1, -1), xy(1, -1), NULL, NULL));
    Stun2dEvent parted = run_until(world, STUN2D_EVENT_KIND_CORD_PARTED);
    CHECK(parted.cord.bits == cord.bits && parted.tag == 5 && parted.a.body.bits == 0);
    NEAR(parted.point.y, -1, 0.02);
    Stun2dPaths strands;
    OK(stun2d_cord_strands(world, cord, 1, &strands));
    CHECK(strands.count == 2 && strands.items[0].count + strands.items[1].count == 8 + 2);
    OK(stun2d_world_remove_cord(world, cord));
    CHECK(counts_of(world).bodies == 1);
}

TEST(a_hanging_cord_ends_below_its_anchor) {
    Stun2dCordDef def = stun2d_cord_hanging(xy(1, 5), 2, 0.05f);
    Stun2dCordId cord;
    OK(stun2d_world_add_cord(world, &def, &cord));
    Stun2dPaths strands;
    OK(stun2d_cord_strands(world, cord, 1, &strands));
    NEAR(strands.items[0].items[strands.items[0].count - 1].y, 3, 0.01);
}

TEST(a_track_wraps_its_wheels) {
    const Stun2dBodyId wheels[] = {add_static(world, -2, 0, stun2d_circle(1)),
                                   add_static(world, 2, 0, stun2d_circle(1))};
    Stun2dTrackDef def = stun2d_track(wheels, COUNT(wheels), 30, 0.1f);
    Stun2dTrackId track;
    OK(stun2d_world_add_track(world, &def, &track));
    Stun2dBodyIds links;
    OK(stun2d_track_links(world, track, &links));
    CHECK(links.count == 30);
    for (size_t i = 0; i < links.count; i++) {
        Stun2dVec2 center = state_of(world, links.items[i]).center;
        NEAR(hypot(fmax(fabs(center.x) - 2, 0), center.y), 1.05, 0.05);
    }
    bool is_closed;
    OK(stun2d_world_remove_body(world, links.items[0]));
    OK(stun2d_track_is_closed(world, track, &is_closed));
    CHECK(!is_closed);
    OK(stun2d_world_remove_track(world, track));
    CHECK(counts_of(world).bodies == 2);
}
