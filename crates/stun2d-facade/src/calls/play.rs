//! The calls on what the facade keeps beside a world: its clock, its threads, its recording and its scene's names.

use stun2d::BodyId;
use stun2d_scene::Stage;

use crate::Reply;
use crate::reply::list;

calls! {
    CALLS, "world", None, |host, _| world = host;
    dt();
    set_dt(dt: f32);
    take_steps(frame_time: f32);
    blend();
    dropped_time() => world.driver.dropped_time();
    max_steps() => world.driver.max_steps();
    set_max_steps(max_steps: u32) => world.driver.set_max_steps(max_steps);
    threads();
    set_threads(threads: usize);
    start_recording();
    take_recording() => world.take_recording().map(Reply::Bytes);
    stop_recording() => world.stop_recording().map(Reply::Bytes);
    body_id(name: String) => world.stage().and_then(|stage| stage.body_id(&name));
    joint_id(name: String) => world.stage().and_then(|stage| stage.joint_id(&name));
    track_id(name: String) => world.stage().and_then(|stage| stage.track_id(&name));
    cord_id(name: String) => world.stage().and_then(|stage| stage.cord_id(&name));
    water_id(name: String) => world.stage().and_then(|stage| stage.water_id(&name));
    field_id(name: String) => world.stage().and_then(|stage| stage.field_id(&name));
    liquid_id(name: String) => world.stage().and_then(|stage| stage.liquid_id(&name));
    soft_body_id(name: String) => world.stage().and_then(|stage| stage.soft_body_id(&name));
    instance_id(name: String) => world.stage().and_then(|stage| stage.instance_id(&name));
    body_name(body: BodyId) => world.stage().and_then(|stage| stage.body_name(body));
    markers() => list(world.markers());
    named_events() => world.stage().map_or(&[][..], Stage::events);
    buttons() => list(world.stage().into_iter().flat_map(Stage::buttons).map(|button| &button.name));
    set_button(name: String, is_held: bool) => world.set_button(&name, is_held);
    take_warnings();
}
