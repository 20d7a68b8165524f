// stun2d: a 2D rigid-body physics engine for games. This is its whole interface for C99 and C++.
//
// Units    Metres, kilograms, seconds and radians, with y up and angles counter-clockwise.
// Errors   A function that can fail returns a status, and `stun2d_last_error` gives the message. Its result goes to
//          `out`. After an error, `out` and the world are as they were, except that an array of results is undefined,
//          and where a function's comment says otherwise.
// Pointers A null pointer is an error, unless the comment allows it or its count is 0. Any other pointer must be valid,
//          and a result must not overlap an argument. The engine copies what it needs, and keeps no pointer of yours.
// Results  A world owns the lists and the text that a function gives. They are valid until the same function is next
//          called on that world, or the world is freed. No other call disturbs them.
// Ids      An id is a value. It names a thing in its world and that world's copies. A zeroed id is none.
// Threads  Any number of threads may call the functions that take a `const Stun2dWorld *`. Any other function needs the
//          world to itself. Calls that collide do not wait: one fails with `STUN2D_ERROR_BUSY`.
// Text     UTF-8, ended by a zero byte.
//
// A hook, a predicate or a file reader must return: it must not throw an exception or call `longjmp`.
//
// cbindgen generates this file from the crate `stun2d-c`. Do not edit it.

#ifndef STUN2D_H
#define STUN2D_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. After an error, `stun2d_last_error` says more.
enum Stun2dStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // It succeeded. This is 0.
    STUN2D_OK,
    // A value is out of range, or the call does not suit the thing.
    STUN2D_ERROR_INVALID,
    // An id names nothing in this world.
    STUN2D_ERROR_STALE,
    // A snapshot is damaged or too new.
    STUN2D_ERROR_SNAPSHOT,
    // A scene file or a level cannot be read, or its script cannot go on.
    STUN2D_ERROR_SCENE,
    // A pointer is null.
    STUN2D_ERROR_NULL,
    // The world is in another call: on another thread, or around the hook or the predicate that made this one.
    STUN2D_ERROR_BUSY,
    // Nothing has that name.
    STUN2D_ERROR_NOT_FOUND,
    // The engine has a fault. If the call could change the world, that world can now only be freed.
    STUN2D_ERROR_INTERNAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dStatus Stun2dStatus;
#else
typedef uint32_t Stun2dStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of event, each with the fields that it uses. A later release may add more.
enum Stun2dEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Shapes `a` and `b` began to touch, and one has `events` on. It has a `point` and a `normal`.
    STUN2D_EVENT_KIND_CONTACT_BEGIN,
    // Shapes `a` and `b` ceased to touch.
    STUN2D_EVENT_KIND_CONTACT_END,
    // Shapes `a` and `b` met faster than the world's hit speed, and one has `events` on. It has a `point`, a
    // `normal`, a `speed`, an `impulse` and `material_ids`.
    STUN2D_EVENT_KIND_HIT,
    // Shape `b` began to overlap the sensor `a`.
    STUN2D_EVENT_KIND_SENSOR_BEGIN,
    // Shape `b` ceased to overlap the sensor `a`.
    STUN2D_EVENT_KIND_SENSOR_END,
    // Body `a` entered `water` at a `speed`.
    STUN2D_EVENT_KIND_WATER_ENTER,
    // Body `a` left `water` at a `speed`.
    STUN2D_EVENT_KIND_WATER_EXIT,
    // Body `a` was cut or shattered, and body `b` is one of its pieces.
    STUN2D_EVENT_KIND_SPLIT,
    // The engine removed body `a`, for a `reason`.
    STUN2D_EVENT_KIND_REMOVED,
    // A `joint` carried more than it could, and is gone.
    STUN2D_EVENT_KIND_JOINT_BROKEN,
    // A `joint` went with one of its bodies, or with the material at its anchor.
    STUN2D_EVENT_KIND_JOINT_REMOVED,
    // A `cord` parted at a `point`.
    STUN2D_EVENT_KIND_CORD_PARTED,
    // An `area` of a `liquid` fell into `water` around a `point`, and is gone.
    STUN2D_EVENT_KIND_LIQUID_JOINED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dEventKind Stun2dEventKind;
#else
typedef uint32_t Stun2dEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why the engine removed a body.
enum Stun2dRemoval
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // It was wholly outside the world's bounds.
    STUN2D_REMOVAL_OUT_OF_BOUNDS,
    // Its pose or its velocity overflowed.
    STUN2D_REMOVAL_NON_FINITE,
    // A carve left nothing of it.
    STUN2D_REMOVAL_CARVED_AWAY,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dRemoval Stun2dRemoval;
#else
typedef uint32_t Stun2dRemoval;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What moves a body.
enum Stun2dBodyType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Forces, contacts and joints.
    STUN2D_BODY_TYPE_DYNAMIC,
    // The game, through its velocity. It pushes dynamic bodies and feels nothing.
    STUN2D_BODY_TYPE_KINEMATIC,
    // Nothing: it is part of the level.
    STUN2D_BODY_TYPE_STATIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dBodyType Stun2dBodyType;
#else
typedef uint32_t Stun2dBodyType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The forms of a shape, each with the fields of `Stun2dGeometry` that it uses.
enum Stun2dGeometryKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // A disc with a `center` and a `radius`.
    STUN2D_GEOMETRY_KIND_CIRCLE,
    // A rectangle of a `size` around the origin, rounded by `radius`. A world gives it back as a polygon.
    STUN2D_GEOMETRY_KIND_BOX,
    // An ellipse of a `size` around the origin. A world gives it back as a rounded polygon, or as a circle.
    STUN2D_GEOMETRY_KIND_ELLIPSE,
    // Everything within `radius` of the segment between two `ends`.
    STUN2D_GEOMETRY_KIND_CAPSULE,
    // A line between two `ends`, with no thickness and no mass.
    STUN2D_GEOMETRY_KIND_SEGMENT,
    // An outline through `points` that does not cross itself, with `holes`, rounded by `radius`.
    STUN2D_GEOMETRY_KIND_POLYGON,
    // Segments end to end through `points`, with no mass. It may be `closed` and `one_sided`.
    STUN2D_GEOMETRY_KIND_CHAIN,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dGeometryKind Stun2dGeometryKind;
#else
typedef uint32_t Stun2dGeometryKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How two shapes' frictions or restitutions make the pair's. If both shapes choose, the later in this list applies.
enum Stun2dCombine
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // No choice. If neither shape has one, friction is the geometric mean, and restitution is the greater.
    STUN2D_COMBINE_DEFAULT,
    // The square root of the product.
    STUN2D_COMBINE_GEOMETRIC_MEAN,
    // Half the sum.
    STUN2D_COMBINE_AVERAGE,
    // The lesser.
    STUN2D_COMBINE_MIN,
    // The product.
    STUN2D_COMBINE_MULTIPLY,
    // The greater.
    STUN2D_COMBINE_MAX,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dCombine Stun2dCombine;
#else
typedef uint32_t Stun2dCombine;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The part of a shape's surface that a belt covers.
enum Stun2dBeltRegion
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // All of it.
    STUN2D_BELT_REGION_ALL,
    // Where the outward normal is within 45 degrees of `direction`.
    STUN2D_BELT_REGION_FACE,
    // Where the angle about the body's origin is between `from` and `to`, counter-clockwise.
    STUN2D_BELT_REGION_ARC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dBeltRegion Stun2dBeltRegion;
#else
typedef uint32_t Stun2dBeltRegion;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether slices and carves affect a body.
enum Stun2dCuttable
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Only while it is dynamic.
    STUN2D_CUTTABLE_IF_DYNAMIC,
    // Whatever its type.
    STUN2D_CUTTABLE_ALWAYS,
    // Not at all.
    STUN2D_CUTTABLE_NEVER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dCuttable Stun2dCuttable;
#else
typedef uint32_t Stun2dCuttable;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of joint. Each is described at the function that makes it.
enum Stun2dJointKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // A hinge.
    STUN2D_JOINT_KIND_REVOLUTE,
    // A slider.
    STUN2D_JOINT_KIND_PRISMATIC,
    // A wheel on a suspension.
    STUN2D_JOINT_KIND_WHEEL,
    // A rod, a strut or a spring.
    STUN2D_JOINT_KIND_DISTANCE,
    // A greatest distance.
    STUN2D_JOINT_KIND_ROPE,
    // A rigid bond.
    STUN2D_JOINT_KIND_WELD,
    // A rope over two fixed points.
    STUN2D_JOINT_KIND_PULLEY,
    // A ratio between two other joints.
    STUN2D_JOINT_KIND_GEAR,
    // A brake on sliding and turning.
    STUN2D_JOINT_KIND_FRICTION,
    // A drive to a relative pose.
    STUN2D_JOINT_KIND_MOTOR,
    // A drag toward a point.
    STUN2D_JOINT_KIND_TARGET,
    // A hinge that gives way on a spring.
    STUN2D_JOINT_KIND_ELASTIC,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dJointKind Stun2dJointKind;
#else
typedef uint32_t Stun2dJointKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of force field, each with the fields of `Stun2dFieldDef` that it uses.
enum Stun2dFieldKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // The same `acceleration` all over a `region`.
    STUN2D_FIELD_KIND_UNIFORM,
    // A pull of a `strength` toward a `center`, within a `radius` and with a `falloff`.
    STUN2D_FIELD_KIND_RADIAL,
    // A `region` of the floor with its own `velocity` and `friction`, for a game that is seen from above.
    STUN2D_FIELD_KIND_FLOOR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dFieldKind Stun2dFieldKind;
#else
typedef uint32_t Stun2dFieldKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How the pull of a radial field depends on the distance r.
enum Stun2dFalloff
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // The pull is the strength.
    STUN2D_FALLOFF_NONE,
    // The pull is the strength * (1 - r / radius).
    STUN2D_FALLOFF_LINEAR,
    // The pull is the strength / r².
    STUN2D_FALLOFF_INVERSE_SQUARE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dFalloff Stun2dFalloff;
#else
typedef uint32_t Stun2dFalloff;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a figure's points mean.
enum Stun2dFigureKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // The outline of an area, counter-clockwise.
    STUN2D_FIGURE_KIND_POLYGON,
    // A hole in the last polygon, clockwise.
    STUN2D_FIGURE_KIND_HOLE,
    // The centre of a disc.
    STUN2D_FIGURE_KIND_CIRCLE,
    // A line through two or more points.
    STUN2D_FIGURE_KIND_LINE,
    // A mark of a few pixels.
    STUN2D_FIGURE_KIND_DOT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dFigureKind Stun2dFigureKind;
#else
typedef uint32_t Stun2dFigureKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a figure stands for.
enum Stun2dRole
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // A shape of a static body.
    STUN2D_ROLE_STATIC,
    // A shape of a kinematic body.
    STUN2D_ROLE_KINEMATIC,
    // A shape of a dynamic body.
    STUN2D_ROLE_DYNAMIC,
    // A disabled shape or joint, or a shape of a disabled body.
    STUN2D_ROLE_DISABLED,
    // A sensor.
    STUN2D_ROLE_SENSOR,
    // A mark on a shape, such as the spoke that shows how a disc is turned.
    STUN2D_ROLE_DETAIL,
    // A joint's anchors, and the lines between them.
    STUN2D_ROLE_JOINT,
    // A moving surface, and the chevrons that travel with it.
    STUN2D_ROLE_BELT,
    // A region of water. It is drawn over the bodies, so let it show them.
    STUN2D_ROLE_WATER,
    // The region of a force field, and its arrows.
    STUN2D_ROLE_FIELD,
    // The level's bounds.
    STUN2D_ROLE_BOUNDS,
    // A contact point and its normal.
    STUN2D_ROLE_CONTACT,
    // Liquid that flows. The figure's `variant` tells one liquid from another.
    STUN2D_ROLE_LIQUID,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum Stun2dRole Stun2dRole;
#else
typedef uint32_t Stun2dRole;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Bodies, with what joins them, to spawn into any world any number of times. It never changes, so threads may share
// it. Free it with `stun2d_prefab_free`.
typedef struct Stun2dPrefab Stun2dPrefab;

// A world, with all that is in it. Free it with `stun2d_world_free`.
typedef struct Stun2dWorld Stun2dWorld;

// A point or a vector.
typedef struct {
    // To the right.
    float x;
    // Up, unless the game decides otherwise.
    float y;
} Stun2dVec2;

// A value that may be left out. When it is zeroed, it is.
typedef struct {
    // Whether there is a value.
    bool is_set;
    // The value.
    float value;
} Stun2dOptionalFloat;

// A value that may be left out. When it is zeroed, it is.
typedef struct {
    // Whether there is a value.
    bool is_set;
    // The value.
    Stun2dVec2 value;
} Stun2dOptionalVec2;

// How a world works. Start from `stun2d_settings`.
typedef struct {
    // The acceleration of free fall; 9.81 m/s² toward -y by default.
    Stun2dOptionalVec2 gravity;
    // How many of the game's units make a metre. It scales every tolerance, and every default that has a length.
    float units_per_meter;
    // The solver's sub-steps in each step, from 1 to 256. More make everything stiffer.
    uint32_t substeps;
    // Whether bodies at rest fall asleep.
    bool sleep;
    // The least speed of approach that is reported as a hit; 1 m/s by default.
    Stun2dOptionalFloat hit_speed;
    // The fastest that a dynamic body may go; 400 m/s by default.
    Stun2dOptionalFloat max_speed;
} Stun2dSettings;

// An axis-aligned box.
typedef struct {
    // The corner with the least x and y.
    Stun2dVec2 min;
    // The corner with the greatest x and y.
    Stun2dVec2 max;
} Stun2dAabb;

// How much a world holds.
typedef struct {
    // Bodies of every type.
    size_t bodies;
    // The bodies that are awake.
    size_t awake_bodies;
    // Shapes.
    size_t shapes;
    // Joints.
    size_t joints;
    // Pairs of convex parts that touch.
    size_t contacts;
} Stun2dCounts;

// Names a body, or the character that the body is.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dBodyId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dBodyId *items;
    // The number of items.
    size_t count;
} Stun2dBodyIds;

// Names a joint.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dJointId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dJointId *items;
    // The number of items.
    size_t count;
} Stun2dJointIds;

// Names a cord.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dCordId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dCordId *items;
    // The number of items.
    size_t count;
} Stun2dCordIds;

// Names a track.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dTrackId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dTrackId *items;
    // The number of items.
    size_t count;
} Stun2dTrackIds;

// Names a region of water.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dWaterId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dWaterId *items;
    // The number of items.
    size_t count;
} Stun2dWaterIds;

// Names a force field.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dFieldId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dFieldId *items;
    // The number of items.
    size_t count;
} Stun2dFieldIds;

// The things in a world or in an instance, in an order that is the same on every machine.
typedef struct {
    // The bodies, with the links of cords and tracks.
    Stun2dBodyIds bodies;
    // The joints, with the hinges of cords and tracks.
    Stun2dJointIds joints;
    // The cords.
    Stun2dCordIds cords;
    // The tracks.
    Stun2dTrackIds tracks;
    // The regions of water.
    Stun2dWaterIds waters;
    // The force fields.
    Stun2dFieldIds fields;
} Stun2dContents;

// Names a spawned copy of a prefab.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dInstanceId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dInstanceId *items;
    // The number of items.
    size_t count;
} Stun2dInstanceIds;

// Names a shape.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dShapeId;

// A shape and the body that it is on. They may be gone by now, so they come with their tags.
typedef struct {
    // The body.
    Stun2dBodyId body;
    // The body's tag.
    uint64_t body_tag;
    // The shape. It is none in an event that is about a whole body.
    Stun2dShapeId shape;
    // The shape's tag.
    uint64_t shape_tag;
} Stun2dCollider;

// A contact that is about to be solved. A hook may change the last four fields, for this step.
typedef struct {
    // One shape.
    Stun2dCollider a;
    // The other.
    Stun2dCollider b;
    // Where they touch.
    Stun2dVec2 point;
    // The unit normal, from `a` to `b`.
    Stun2dVec2 normal;
    // The velocity of `b` minus that of `a`, at the point.
    Stun2dVec2 relative_velocity;
    // The gap, which is negative for a penetration.
    float separation;
    // The pair's coefficient of friction.
    float friction;
    // The pair's restitution.
    float restitution;
    // The sum of the two shapes' belt speeds.
    float surface_speed;
    // Set it to let the shapes pass through each other.
    bool is_vetoed;
} Stun2dContact;

// Is called on the stepping thread for each awake, touching contact of a shape that has `hooks` on. Any call that it
// makes on that world fails with `STUN2D_ERROR_BUSY`.
typedef void (*Stun2dHook)(Stun2dContact *contact, void *context);

// A world's time.
typedef struct {
    // The seconds simulated so far.
    double time;
    // The steps taken so far.
    uint64_t step_count;
    // The seconds in a step.
    float dt;
    // How far the frame is through the last step, from 0 to 1, after `stun2d_world_take_steps`. Draw with it.
    float blend;
    // Whether steps do nothing.
    bool is_paused;
} Stun2dClock;

// Names a liquid.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dLiquidId;

// Something that happened in the last step, or in an edit before it. The fields that its kind does not use are 0.
typedef struct {
    // What happened.
    Stun2dEventKind kind;
    // Why a body was removed.
    Stun2dRemoval reason;
    // The first shape or body.
    Stun2dCollider a;
    // The second shape or body.
    Stun2dCollider b;
    // The water.
    Stun2dWaterId water;
    // The joint.
    Stun2dJointId joint;
    // The cord.
    Stun2dCordId cord;
    // The tag of the water, the joint or the cord.
    uint64_t tag;
    // Where it happened.
    Stun2dVec2 point;
    // The unit normal, from `a` to `b`.
    Stun2dVec2 normal;
    // The speed of approach, or the speed through the water.
    float speed;
    // The impulse of a hit, along the normal.
    float impulse;
    // The material ids of `a` and `b` where they met.
    uint16_t material_ids[2];
    // How much liquid joined the water.
    float area;
    // The liquid.
    Stun2dLiquidId liquid;
    // The liquid's tag.
    uint64_t liquid_tag;
} Stun2dEvent;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dEvent *items;
    // The number of items.
    size_t count;
} Stun2dEvents;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dVec2 *items;
    // The number of items.
    size_t count;
} Stun2dPoints;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dPoints *items;
    // The number of items.
    size_t count;
} Stun2dPaths;

// The form of a shape. The fields that its kind does not use are ignored.
typedef struct {
    // Which form it is.
    Stun2dGeometryKind kind;
    // The radius of a circle or a capsule, or the rounding that is added outside a box or a polygon.
    float radius;
    // The middle of a circle.
    Stun2dVec2 center;
    // The full width and height of a box or an ellipse.
    Stun2dVec2 size;
    // The ends of a segment, or the centres of a capsule's round ends.
    Stun2dVec2 ends[2];
    // The corners of a polygon or a chain.
    Stun2dPoints points;
    // The corners of each hole in a polygon.
    Stun2dPaths holes;
    // Whether a chain's last point joins its first.
    bool closed;
    // Whether a chain is solid only on the right of its direction, as the ground is when walked toward +x.
    bool one_sided;
} Stun2dGeometry;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const uint16_t *items;
    // The number of items.
    size_t count;
} Stun2dMaterialIds;

// Two shapes collide if each one's mask has a bit of the other's category, unless their group says otherwise.
typedef struct {
    // What the shape is, as bits.
    uint64_t category;
    // The categories that it collides with.
    uint64_t mask;
    // Shapes of one positive group always collide, and those of one negative group never do. 0 is no group.
    int32_t group;
    // Groups with one number are the same group only if they have the same scope.
    uint32_t scope;
} Stun2dFilter;

// A surface that moves, and drags along by friction whatever touches it. Start from `stun2d_belt`.
typedef struct {
    // Where on the shape it is.
    Stun2dBeltRegion region;
    // The direction of a face, in the body's frame.
    Stun2dVec2 direction;
    // The angle at which an arc starts.
    float from;
    // The angle at which an arc ends.
    float to;
    // The surface's speed. Positive is clockwise, so that a top face moves toward +x.
    float speed;
    // The speed at the end of an arc. It varies linearly from `speed` at the start.
    Stun2dOptionalFloat speed_end;
} Stun2dBelt;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dBelt *items;
    // The number of items.
    size_t count;
} Stun2dBelts;

// The description of a shape, in its body's frame. Start from `stun2d_circle`, `stun2d_box` or another form.
typedef struct {
    // Its form.
    Stun2dGeometry geometry;
    // Where its origin is in the body's frame.
    Stun2dVec2 offset;
    // How far it is turned about its own origin.
    float angle;
    // Its mass for each unit of area.
    float density;
    // The coefficient of friction.
    float friction;
    // The coefficient while the surfaces are not sliding; by default the same as `friction`.
    Stun2dOptionalFloat static_friction;
    // How its friction combines with another shape's.
    Stun2dCombine friction_combine;
    // The share of the speed of approach that a bounce gives back.
    float restitution;
    // How its restitution combines with another shape's.
    Stun2dCombine restitution_combine;
    // Resists rolling with a torque of up to this times the radius times the normal force.
    float rolling_resistance;
    // A number of the game's own for what the surface is made of. Hits and queries report it.
    uint16_t material_id;
    // For a chain, the material id of each edge. Edge i starts at point i.
    Stun2dMaterialIds edge_material_ids;
    // A number of the game's own, which comes back in events and query hits.
    uint64_t tag;
    // Which shapes it collides with.
    Stun2dFilter filter;
    // Whether it takes part in the world.
    bool enabled;
    // Whether it only reports overlaps. A sensor adds no mass.
    bool sensor;
    // Whether, as a sensor, it also reports other sensors.
    bool sees_sensors;
    // Whether its contacts and hits are reported. Either shape of a pair suffices.
    bool events;
    // Whether its contacts go through the hook of `stun2d_world_step_with_hook`.
    bool hooks;
    // Makes it a one-way platform, which holds only what comes from this side, in the body's frame.
    Stun2dOptionalVec2 one_way;
    // Regions whose surface moves. Where they overlap, the first applies.
    Stun2dBelts belts;
} Stun2dShapeDef;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dShapeDef *items;
    // The number of items.
    size_t count;
} Stun2dShapeDefs;

// Makes a body shatter around the point of a hard hit. Start from `stun2d_fragile`.
typedef struct {
    // Whether the body is fragile.
    bool is_set;
    // The speed of approach above which a hit breaks it.
    float speed;
    // How many pieces it breaks into, from 2 to 4,096.
    uint32_t pieces;
} Stun2dFragile;

// How a character gets about. Start from `stun2d_character`, and give it to a kinematic body.
typedef struct {
    // Whether the body is a character.
    bool is_set;
    // The steepest slope that it stands on and walks up, in radians.
    float max_slope;
    // The highest step that it walks up or down; 0.3 m by default.
    Stun2dOptionalFloat step_height;
    // The most force with which it pushes dynamic bodies; by default its mass times 20 m/s².
    Stun2dOptionalFloat push_force;
    // The load from which it counts as crushed; by default its mass times 200 m/s².
    Stun2dOptionalFloat crush_force;
    // Whether forces move it as they move a dynamic body: joints, water, fields and what runs into it.
    bool physical;
    // The share of `push_force` with which a physical character steers in the air; 0.25 by default.
    Stun2dOptionalFloat air_control;
} Stun2dCharacter;

// The description of a body and its shapes. Start from `stun2d_body_def`.
typedef struct {
    // What moves it; dynamic by default.
    Stun2dBodyType type;
    // Where its origin is.
    Stun2dVec2 position;
    // How far it is turned.
    float angle;
    // The velocity of its centre of mass.
    Stun2dVec2 velocity;
    // Its spin, in rad/s.
    float angular_velocity;
    // Its shapes. A dynamic body with none is a point mass.
    Stun2dShapeDefs shapes;
    // A number of the game's own, which comes back in events and query hits.
    uint64_t tag;
    // The c, in 1/s, by which its speed decays as exp(-ct).
    float linear_damping;
    // The same for its spin.
    float angular_damping;
    // The share of gravity that it feels.
    float gravity_scale;
    // A constant acceleration, added to gravity.
    Stun2dVec2 acceleration;
    // Whether it never turns.
    bool lock_rotation;
    // Whether its centre of mass never moves along the world's x axis.
    bool lock_x;
    // The same for the y axis.
    bool lock_y;
    // Whether it starts awake.
    bool awake;
    // Whether it may fall asleep.
    bool can_sleep;
    // Whether it moves and collides.
    bool enabled;
    // The fastest that it may go. The world's own limit applies too.
    Stun2dOptionalFloat max_speed;
    // The speed under which it counts as resting; 0.05 m/s by default.
    Stun2dOptionalFloat sleep_speed;
    // Its mass, in place of what density gives. Given alone, it scales the inertia too.
    Stun2dOptionalFloat mass;
    // Its centre of mass in its own frame, in place of what density gives.
    Stun2dOptionalVec2 center_of_mass;
    // Its inertia about its centre of mass, in place of what density gives.
    Stun2dOptionalFloat inertia;
    // Whether slices and carves affect it.
    Stun2dCuttable cuttable;
    // Points in a static body's frame that hold it. What a cut separates from them falls.
    Stun2dPoints anchors;
    // Makes it shatter when it is hit hard.
    Stun2dFragile fragile;
    // The outline that displaces water and air, in its own frame. If it is empty, the solid shapes do.
    Stun2dPoints hull;
    // Makes a kinematic body walk, fall and climb steps.
    Stun2dCharacter character;
} Stun2dBodyDef;

// Where something is, and how it is turned.
typedef struct {
    // Its origin.
    Stun2dVec2 position;
    // In radians, counter-clockwise.
    float angle;
} Stun2dPose;

// A body as it is now.
typedef struct {
    // What moves it.
    Stun2dBodyType type;
    // Where its origin is.
    Stun2dVec2 position;
    // How far it is turned, from -pi to pi.
    float angle;
    // Its centre of mass, in the world.
    Stun2dVec2 center;
    // The velocity of its centre of mass.
    Stun2dVec2 velocity;
    // Its spin, in rad/s.
    float angular_velocity;
    // Its mass, which is 0 unless it is dynamic or a physical character.
    float mass;
    // Its inertia about its centre of mass, which is 0 unless it is dynamic.
    float inertia;
    // The game's own number.
    uint64_t tag;
    // Whether steps move it.
    bool is_awake;
    // Whether it takes part in the world.
    bool is_enabled;
} Stun2dBodyState;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dShapeId *items;
    // The number of items.
    size_t count;
} Stun2dShapeIds;

// A point at which a body touches another. A face that lies flat has one at each end.
typedef struct {
    // The shape of the body that was asked.
    Stun2dCollider own;
    // What it touches.
    Stun2dCollider other;
    // Where.
    Stun2dVec2 point;
    // The unit normal, from `own` to `other`. It points down for a body that stands on the ground.
    Stun2dVec2 normal;
    // The gap, which is negative for a penetration.
    float separation;
    // The impulse that pushed the two apart here, in the last step in which they were awake.
    float impulse;
    // The force of friction on `own` at the end of that step.
    Stun2dVec2 friction_force;
} Stun2dContactPoint;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dContactPoint *items;
    // The number of items.
    size_t count;
} Stun2dContactPoints;

// A velocity and a spin, a force and a torque, or an impulse and an angular impulse.
typedef struct {
    // At the centre of mass.
    Stun2dVec2 linear;
    // About the centre of mass, counter-clockwise.
    float angular;
} Stun2dMotion;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dCollider *items;
    // The number of items.
    size_t count;
} Stun2dColliders;

// Keeps a joint's angle, travel or length within a range. Start from `stun2d_limit`.
typedef struct {
    // Whether the joint has a limit.
    bool is_set;
    // The least value, which may be `-INFINITY`.
    float low;
    // The greatest value, which may be `INFINITY`.
    float high;
} Stun2dLimit;

// Drives a joint at a speed. Start from `stun2d_motor`.
typedef struct {
    // Whether the joint has a motor.
    bool is_set;
    // In radians or lengths a second.
    float speed;
    // The greatest torque or force, which may be `INFINITY`.
    float max;
} Stun2dMotor;

// Pulls a joint toward a value. Start from `stun2d_spring` or `stun2d_spring_stiffness`.
typedef struct {
    // Whether the joint has a spring.
    bool is_set;
    // Swings a second, without damping. It is 0 if the spring has a `stiffness`.
    float hertz;
    // The force for each unit of stretch, or the torque for each radian, in place of `hertz`.
    Stun2dOptionalFloat stiffness;
    // The damping ratio: 0 swings for ever, and 1 settles without overshoot.
    float damping;
    // The angle, travel or length at rest; by default 0, or the length of a distance joint or a rope.
    Stun2dOptionalFloat target;
} Stun2dSpring;

// The description of a joint. Start from `stun2d_revolute` or another kind. Anchors and axes are in the world, at the
// moment the joint is added, unless they are called local. A field that does not suit the kind is refused.
typedef struct {
    // Its kind.
    Stun2dJointKind kind;
    // The first body, or none for the world.
    Stun2dBodyId a;
    // The second body. Only a gear has none.
    Stun2dBodyId b;
    // The first joint of a gear.
    Stun2dJointId joint_a;
    // The second joint of a gear.
    Stun2dJointId joint_b;
    // Where it holds both bodies. Clear it to give each body an anchor of its own.
    Stun2dOptionalVec2 anchor;
    // Where it holds `a`.
    Stun2dOptionalVec2 anchor_a;
    // Where it holds `b`.
    Stun2dOptionalVec2 anchor_b;
    // Where it holds `a`, in the frame of that body.
    Stun2dOptionalVec2 local_anchor_a;
    // Where it holds `b`, in the frame of that body.
    Stun2dOptionalVec2 local_anchor_b;
    // The direction of travel.
    Stun2dOptionalVec2 axis;
    // The direction of travel in the frame of `a`, in place of `axis`.
    Stun2dOptionalVec2 local_axis;
    // The angle of `b` minus that of `a` at which the joint's angle is 0; by default the present one.
    Stun2dOptionalFloat reference_angle;
    // The fixed point of a pulley from which `a` hangs.
    Stun2dOptionalVec2 ground_a;
    // The fixed point of a pulley from which `b` hangs.
    Stun2dOptionalVec2 ground_b;
    // The point that a target joint drags toward.
    Stun2dOptionalVec2 target;
    // Where a motor joint drives the origin of `b`, in the frame of `a`.
    Stun2dOptionalVec2 offset;
    // The angle of `b` minus that of `a` that a motor joint drives to.
    Stun2dOptionalFloat angle;
    // By how much `b` starts past a motor joint's `angle`. Only its whole turns count.
    Stun2dOptionalFloat start_angle;
    // The length of a distance joint, a rope or a pulley; by default the present one.
    Stun2dOptionalFloat length;
    // Keeps the angle, travel or length within a range.
    Stun2dLimit limit;
    // Drives the angle, travel or length at a speed.
    Stun2dMotor motor;
    // Pulls the angle, travel or length toward a value.
    Stun2dSpring spring;
    // The weight of the second side of a pulley or a gear; 1 by default.
    Stun2dOptionalFloat ratio;
    // The greatest force of a friction, motor or target joint.
    Stun2dOptionalFloat max_force;
    // The greatest torque of a friction or motor joint.
    Stun2dOptionalFloat max_torque;
    // The share of its error that a motor joint makes up in a step; 0.3 by default.
    Stun2dOptionalFloat correction;
    // The force above which it breaks.
    Stun2dOptionalFloat break_force;
    // The torque above which it breaks.
    Stun2dOptionalFloat break_torque;
    // Whether a rope bends around the corners of the level.
    bool wrap;
    // Whether it acts.
    bool enabled;
    // Whether the two bodies still collide with each other.
    bool collide_connected;
    // A number of the game's own, which comes back in events.
    uint64_t tag;
} Stun2dJointDef;

// A joint as it is now.
typedef struct {
    // Its anchors on `a` and on `b`, in the world.
    Stun2dVec2 anchors[2];
    // How far `b` has turned against `a`. Hinges and wheels count whole turns.
    float angle;
    // The travel along its axis, the rope that a pulley has out, or else the distance between the anchors.
    float travel;
    // The force with which it held `b` at the end of the last step.
    Stun2dVec2 force;
    // The torque with which it held or drove `b` then, about the anchor.
    float torque;
} Stun2dJointState;

// Says whether a query sees a shape. It may be called for any shape near the query, more than once and in any order.
// It must not change the world.
typedef bool (*Stun2dPredicate)(const Stun2dCollider *collider, void *context);

// Which shapes a query, a cut or a blast sees. Start from `stun2d_query_filter`. A function that takes a pointer to
// one also takes null, for every solid shape.
typedef struct {
    // Sees only shapes whose category has one of these bits.
    uint64_t mask;
    // A body to leave out, such as the one that casts the ray.
    Stun2dBodyId without;
    // Whether it sees sensors too.
    bool sensors;
    // Whether it leaves out the shapes that are not sensors.
    bool skip_solids;
    // Whether it leaves out dynamic bodies.
    bool skip_dynamic;
    // Whether it leaves out kinematic bodies.
    bool skip_kinematic;
    // Whether it leaves out static bodies.
    bool skip_static;
    // Sees only the shapes for which this returns true. It may be null.
    Stun2dPredicate predicate;
    // Is passed to the predicate.
    void *context;
} Stun2dQueryFilter;

// Where a ray or a cast shape meets a shape. After a miss, `point`, `fraction` and `distance` are those of the end of
// the way, and the other fields are 0.
typedef struct {
    // Whether it met anything.
    bool is_hit;
    // What it met.
    Stun2dCollider collider;
    // Where, on that shape's surface.
    Stun2dVec2 point;
    // The unit vector out of that surface, or zero if the cast starts in the shape.
    Stun2dVec2 normal;
    // The share of the way that is free, from 0 to 1.
    float fraction;
    // The length of the way that is free.
    float distance;
    // The material id of the surface there.
    uint16_t material_id;
} Stun2dHit;

// A ray from one point to another.
typedef struct {
    // Its start.
    Stun2dVec2 from;
    // Its end.
    Stun2dVec2 to;
} Stun2dRay;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dHit *items;
    // The number of items.
    size_t count;
} Stun2dHits;

// How far a shape has sunk into another.
typedef struct {
    // The shape of the world.
    Stun2dCollider collider;
    // The length of the shortest move that takes the given shape out of it.
    float depth;
    // The direction of that move, as a unit vector.
    Stun2dVec2 normal;
    // A point of its surface that the given shape would then touch.
    Stun2dVec2 point;
} Stun2dOverlap;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dOverlap *items;
    // The number of items.
    size_t count;
} Stun2dOverlaps;

// The point of a shape that is nearest to some other point.
typedef struct {
    // Whether any shape is near enough.
    bool is_set;
    // The shape.
    Stun2dCollider collider;
    // On its surface, or the given point if that is inside.
    Stun2dVec2 point;
    // The unit vector toward the given point, or zero if that is inside.
    Stun2dVec2 normal;
    // Between the two points.
    float distance;
    // The material id of the surface there.
    uint16_t material_id;
} Stun2dNearestPoint;

// Where a character meets its ground, a wall or a ceiling.
typedef struct {
    // Whether it meets one.
    bool is_set;
    // What it meets.
    Stun2dCollider collider;
    // A point on that shape.
    Stun2dVec2 point;
    // The unit normal out of that shape.
    Stun2dVec2 normal;
    // The velocity of the surface there, with that of its belt.
    Stun2dVec2 velocity;
    // The material id of the surface there.
    uint16_t material_id;
} Stun2dSurface;

// What a character touches, as the last step left it.
typedef struct {
    // What it stands on.
    Stun2dSurface ground;
    // The wall or the steep slope that it ran into.
    Stun2dSurface wall;
    // What it ran into overhead.
    Stun2dSurface ceiling;
    // Whether it is squeezed by more than its crush force, or is stuck in something.
    bool is_crushed;
} Stun2dCharacterState;

// How a move would end.
typedef struct {
    // How far the body gets.
    Stun2dVec2 travel;
    // What it then stands on.
    Stun2dSurface ground;
    // The last thing that it ran into that is neither ground nor ceiling.
    Stun2dSurface wall;
    // What it ran into overhead.
    Stun2dSurface ceiling;
    // Whether it overlaps something and has no way out.
    bool is_crushed;
} Stun2dSlide;

// Where a region of water is when it is calm.
typedef struct {
    // Whether it is the outline through `points`. If not, it is `rect`.
    bool is_polygon;
    // The box that it fills.
    Stun2dAabb rect;
    // An outline that does not cross itself, in either winding.
    Stun2dPoints points;
} Stun2dBasin;

// A sine wave that travels on the surface of water. Start from `stun2d_wave`.
typedef struct {
    // The height of a crest above the calm surface.
    float amplitude;
    // The distance between crests.
    float wavelength;
    // The speed of the crests, toward +x if gravity is toward -y; by default that of deep water.
    Stun2dOptionalFloat speed;
} Stun2dWave;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dWave *items;
    // The number of items.
    size_t count;
} Stun2dWaves;

// The arcade splash: factors from 0 to 1 on the velocity of a dry body, applied once as it enters water.
typedef struct {
    // Whether the water has it.
    bool is_set;
    // The factor across gravity.
    float x;
    // The factor along gravity.
    float y;
    // The factor on spin.
    float spin;
} Stun2dEntryDamping;

// A region of water, which lifts and slows dynamic bodies. Start from `stun2d_water_rect` or `stun2d_water_polygon`.
typedef struct {
    // Where it is.
    Stun2dBasin basin;
    // Its mass for each unit of area. A body that is less dense floats.
    float density;
    // The drag coefficient of faces that move into it.
    float drag;
    // Drag in proportion to speed and to the displaced mass, in 1/s. It makes bobbing die out.
    float viscosity;
    // The share of the displaced water that adds to a body's mass and inertia, but not to its weight.
    float added_mass;
    // Its velocity.
    Stun2dVec2 current;
    // The waves on its surface. Their heights add up.
    Stun2dWaves waves;
    // What it does to the velocity of a dry body that enters it.
    Stun2dEntryDamping entry_damping;
    // A number of the game's own, which its events carry.
    uint64_t tag;
} Stun2dWaterDef;

// A fluid that fills all that is not water. Start from `stun2d_air`.
typedef struct {
    // Whether the world has air. A new world has none.
    bool is_set;
    // Its mass for each unit of area. A body that is less dense rises.
    float density;
    // Its velocity.
    Stun2dVec2 wind;
    // The drag coefficient of faces that move into it.
    float drag;
    // Drag in proportion to speed and to the displaced mass, in 1/s.
    float viscosity;
    // The share of the displaced air that adds to a body's mass and inertia, but not to its weight.
    float added_mass;
} Stun2dAir;

// A region in which dynamic bodies accelerate, whatever their mass. Start from `stun2d_field_uniform` or another kind.
typedef struct {
    // Its kind. The fields that the kind does not use are ignored.
    Stun2dFieldKind kind;
    // It acts on a body that has a solid shape in one of these categories.
    uint64_t mask;
    // The box of a uniform field or of a floor.
    Stun2dAabb region;
    // The acceleration in a uniform field.
    Stun2dVec2 acceleration;
    // The point that a radial field pulls toward.
    Stun2dVec2 center;
    // Its pull, as an acceleration, before falloff. A negative one pushes.
    float strength;
    // How far it reaches; by default everywhere.
    Stun2dOptionalFloat radius;
    // How it weakens with distance.
    Stun2dFalloff falloff;
    // The velocity of a floor.
    Stun2dVec2 velocity;
    // A factor on the friction and the grip of the bodies on a floor. Ice has about 0.1.
    float friction;
} Stun2dFieldDef;

// A jet of liquid. It pours an area of `width` times its speed in each second. Under a surface, it only pumps.
typedef struct {
    // The middle of its mouth, in the world.
    Stun2dVec2 position;
    // The velocity of the jet. With none, the emitter is off.
    Stun2dVec2 velocity;
    // The width of the jet.
    float width;
    // How fast the mouth moves, if the game carries it on a body. The jet has this velocity besides its own.
    Stun2dVec2 mouth_velocity;
} Stun2dEmitter;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dEmitter *items;
    // The number of items.
    size_t count;
} Stun2dEmitters;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dAabb *items;
    // The number of items.
    size_t count;
} Stun2dAabbs;

// A kind of liquid, with the emitters that pour it and the drains that take it away. Start from `stun2d_liquid`.
typedef struct {
    // The distance between particles; 0.1 m by default. All the liquids of a world have the same.
    Stun2dOptionalFloat spacing;
    // Its mass for each unit of area.
    float density;
    // The kinematic viscosity. It is 0 for water. At the default spacing, 0.2 looks like honey.
    float viscosity;
    // The energy of a unit of length of its surface.
    float surface_tension;
    // The depth down to which it keeps its volume within 3%; by default 5 m, or from 50 to 100 spacings.
    Stun2dOptionalFloat depth;
    // The shapes, the fields and the other liquids that it meets.
    Stun2dFilter filter;
    // The jets that add to it.
    Stun2dEmitters emitters;
    // Boxes of the world in which its particles vanish.
    Stun2dAabbs drains;
    // A number of the game's own, which its events carry.
    uint64_t tag;
} Stun2dLiquidDef;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dLiquidId *items;
    // The number of items.
    size_t count;
} Stun2dLiquidIds;

// What a liquid is like now.
typedef struct {
    // How much of it there is.
    float area;
    // The distance between its particles.
    float spacing;
    // Whether any of its particles is awake.
    bool is_awake;
} Stun2dLiquidState;

// Where a ray meets a liquid.
typedef struct {
    // Whether there is a hit.
    bool is_set;
    // The point on the liquid's surface.
    Stun2dVec2 point;
    // The direction away from the particle that was hit.
    Stun2dVec2 normal;
    // The share of the ray before the hit. It is 0 if the ray starts in the liquid.
    float fraction;
    // The liquid's velocity there.
    Stun2dVec2 velocity;
} Stun2dLiquidHit;

// A drop of liquid, whose area is the square of the spacing.
typedef struct {
    // Where it is.
    Stun2dVec2 position;
    // How fast it moves.
    Stun2dVec2 velocity;
} Stun2dParticle;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dParticle *items;
    // The number of items.
    size_t count;
} Stun2dParticles;

// A polygon, which may be concave and have holes.
typedef struct {
    // The corners of the outer ring, counter-clockwise.
    Stun2dPoints points;
    // The corners of each hole, clockwise.
    Stun2dPaths holes;
} Stun2dOutline;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dOutline *items;
    // The number of items.
    size_t count;
} Stun2dOutlines;

// The description of a soft body. Start from `stun2d_jelly` or `stun2d_skin`.
typedef struct {
    // Its outline at rest, in its own frame: any form that has an area. A skin has no holes.
    Stun2dGeometry shape;
    // Where the origin of its frame starts.
    Stun2dVec2 position;
    // How far its frame is turned at the start.
    float angle;
    // Its velocity at the start.
    Stun2dVec2 velocity;
    // Its mass over the area of its outline.
    float density;
    // The friction of its surface.
    float friction;
    // A jelly's Young's modulus in N/m; by default 144 times its density.
    Stun2dOptionalFloat stiffness;
    // Makes it a skin, whose gas has this pressure in N/m at the area of its outline.
    Stun2dOptionalFloat pressure;
    // How soon it stops wobbling, from 0 to 10.
    float damping;
    // The width of a jelly's cell or the length of a skin's link. By default it has about 40 cells or 24 links.
    Stun2dOptionalFloat cell_size;
    // What it collides with. With no group, each connected part of it gets a negative group of its own.
    Stun2dFilter filter;
    // Whether slices and carves affect it.
    bool cuttable;
    // A number of the game's own. Its cells and its bonds have it too.
    uint64_t tag;
} Stun2dSoftBodyDef;

// Names a soft body.
typedef struct {
    // 0 for none.
    uint64_t bits;
} Stun2dSoftBodyId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSoftBodyId *items;
    // The number of items.
    size_t count;
} Stun2dSoftBodyIds;

// What a soft body is like now.
typedef struct {
    // The cells of a jelly or the links of a skin, with the pieces of those that were cut.
    Stun2dBodyIds cells;
    // The joints that still hold its cells together.
    Stun2dJointIds bonds;
    // Its centre of mass.
    Stun2dVec2 center;
    // The velocity of its centre of mass.
    Stun2dVec2 velocity;
    // The mass of all its cells.
    float mass;
    // The pressure of its gas. It is 0 in a jelly, and in a skin that has been cut.
    float pressure;
    // Whether any of its cells is awake.
    bool is_awake;
} Stun2dSoftBodyState;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const uint32_t *items;
    // The number of items.
    size_t count;
} Stun2dIndices;

// Triangles that follow a soft body. Only its positions change, until the body is cut.
typedef struct {
    // Where each vertex is, in the world.
    Stun2dPoints positions;
    // Where each vertex is at rest, in the frame of the body's `shape`. Make texture coordinates from these.
    Stun2dPoints rest_positions;
    // Three vertices for each triangle, counter-clockwise.
    Stun2dIndices indices;
} Stun2dSoftMesh;

// How a body is to break. Start from `stun2d_shatter`.
typedef struct {
    // How many pieces it breaks into, from 2 to 4,096.
    uint32_t pieces;
    // The point of the world around which the shards are smallest; by default the centre of mass.
    Stun2dOptionalVec2 point;
    // Chooses the pattern of cracks.
    uint64_t seed;
} Stun2dShatter;

// A new body that was part of another. It has its parent's origin and angle, so the two share one frame.
typedef struct {
    // The new body.
    Stun2dBodyId body;
    // One for each of its solid shapes that has area, in the parent's frame, to cut a sprite by.
    Stun2dOutlines outlines;
} Stun2dPiece;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dPiece *items;
    // The number of items.
    size_t count;
} Stun2dPieces;

// What a slice did to one body.
typedef struct {
    // The body. It is gone, unless it has anchors that still hold something.
    Stun2dBodyId body;
    // Its tag.
    uint64_t tag;
    // The pieces that replaced it or, if it has anchors, that fell from it.
    Stun2dPieces pieces;
    // The box around the material that it lost, in its own frame.
    Stun2dAabb changed;
} Stun2dSplit;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSplit *items;
    // The number of items.
    size_t count;
} Stun2dSplits;

// What a carve did to one body.
typedef struct {
    // The body. It is gone if nothing is left of it, or if it has no anchors and fell into pieces.
    Stun2dBodyId body;
    // Its tag.
    uint64_t tag;
    // The area that was removed, crumbs included.
    float area;
    // The remains that were too thin to simulate, and were removed too, in the body's frame.
    Stun2dOutlines crumbs;
    // The pieces that it fell into or, if it has anchors, that fell from it.
    Stun2dPieces pieces;
    // A box around the material that it lost, in its own frame.
    Stun2dAabb changed;
} Stun2dCarving;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dCarving *items;
    // The number of items.
    size_t count;
} Stun2dCarvings;

// What a fill did to a body.
typedef struct {
    // The area that was added.
    float area;
    // The pieces that fell from it, if it has anchors.
    Stun2dPieces pieces;
    // The box around the material that it gained or lost, in its own frame. With none, `min` exceeds `max`.
    Stun2dAabb changed;
} Stun2dFilling;

// What an explosion did to one body.
typedef struct {
    // The body. One that is not dynamic is listed too, though it does not move.
    Stun2dBodyId body;
    // Its tag.
    uint64_t tag;
    // The impulse that it took.
    Stun2dVec2 impulse;
    // The angular impulse that it took, about its centre of mass.
    float angular_impulse;
} Stun2dBlast;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dBlast *items;
    // The number of items.
    size_t count;
} Stun2dBlasts;

// The description of a rope of hinged links. Start from `stun2d_cord` or `stun2d_cord_hanging`.
typedef struct {
    // The body that its first end is tied to, or none for the world.
    Stun2dBodyId a;
    // The same for its second end.
    Stun2dBodyId b;
    // Where its first end starts, in the world; by default the centre of mass of `a`.
    Stun2dOptionalVec2 anchor_a;
    // The same for its second end. With no body and no anchor, an end hangs loose.
    Stun2dOptionalVec2 anchor_b;
    // Whether its first end is tied to nothing.
    bool loose_a;
    // The same for its second end.
    bool loose_b;
    // Its length; by default the distance between its ends.
    Stun2dOptionalFloat length;
    // The thickness of a link, which is a capsule.
    float thickness;
    // How many links it has. With 0, they are about 0.2 m long, and number from 8 to 100.
    uint32_t links;
    // The links' linear and angular damping, in 1/s.
    float damping;
    // The links' mass for each unit of area.
    float density;
    // The links' coefficient of friction.
    float friction;
    // What the links collide with. With no group, they pass through the links of this and other cords.
    Stun2dFilter filter;
    // The tension that parts it.
    Stun2dOptionalFloat break_force;
    // Whether slices and carves part it.
    bool cuttable;
    // A number of the game's own, which its events, links, shapes and joints carry.
    uint64_t tag;
} Stun2dCordDef;

// A cord as it is now. Its links and hinges are bodies and joints, to change or remove like any others.
typedef struct {
    // The links that it still has, from `a` to `b`.
    Stun2dBodyIds links;
    // The hinges that it still has, with those that tie its ends.
    Stun2dJointIds hinges;
    // The hinge that still ties its first end, or none. Remove it to untie that end.
    Stun2dJointId tie_a;
    // The same for its second end.
    Stun2dJointId tie_b;
    // The greatest force in any of its hinges at the end of the last step.
    float tension;
    // Whether it still has every link and every hinge.
    bool is_whole;
} Stun2dCordState;

// The description of a loop of hinged links around wheels, which drive it by friction. Start from `stun2d_track`.
typedef struct {
    // The bodies around whose solid circles it is wrapped, in any order.
    Stun2dBodyIds wheels;
    // How many links it has.
    uint32_t links;
    // The thickness of a link, which is a capsule.
    float thickness;
    // Extra length, as a share of the taut loop's.
    float slack;
    // The links' mass for each unit of area.
    float density;
    // The links' coefficient of friction.
    float friction;
    // What the links collide with. They must collide with the wheels.
    Stun2dFilter filter;
    // The force that breaks a hinge.
    Stun2dOptionalFloat break_force;
    // A number of the game's own, which every link, its shape and its hinge carry.
    uint64_t tag;
} Stun2dTrackDef;

// Where and how a prefab is spawned. It is mirrored and scaled, then turned, and then moved. Start from
// `stun2d_placement`.
typedef struct {
    // Where the prefab's origin goes.
    Stun2dVec2 position;
    // How far it is turned about its origin.
    float angle;
    // The factor on its lengths.
    float scale;
    // Whether its left and right change places.
    bool mirrored;
    // A velocity that is added to every body that is not static.
    Stun2dVec2 velocity;
    // Whether its filter groups are those of the world. By default it gets groups of its own.
    bool shared_groups;
} Stun2dPlacement;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const char *const *items;
    // The number of items.
    size_t count;
} Stun2dNames;

// How to import a Tiled map or an LDtk project. When it is zeroed, it has the defaults.
typedef struct {
    // How many of the map's pixels make a metre; by default the width of one tile.
    Stun2dOptionalFloat pixels_per_meter;
    // The layers on which everything is solid.
    Stun2dNames layers;
    // The files of an archive, among which a Tiled project and the maps of a Tiled world are looked for.
    Stun2dNames known_files;
} Stun2dImportOptions;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dBodyId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dBodyId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dSpawnedBody;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSpawnedBody *items;
    // The number of items.
    size_t count;
} Stun2dSpawnedBodies;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dJointId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dJointId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dSpawnedJoint;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSpawnedJoint *items;
    // The number of items.
    size_t count;
} Stun2dSpawnedJoints;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dCordId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dCordId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dSpawnedCord;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSpawnedCord *items;
    // The number of items.
    size_t count;
} Stun2dSpawnedCords;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dTrackId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dTrackId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dSpawnedTrack;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSpawnedTrack *items;
    // The number of items.
    size_t count;
} Stun2dSpawnedTracks;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dSoftBodyId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dSoftBodyId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dMember_SoftBodyId;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dMember_SoftBodyId *items;
    // The number of items.
    size_t count;
} Stun2dList_Member_SoftBodyId;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dWaterId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dWaterId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dSpawnedWater;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSpawnedWater *items;
    // The number of items.
    size_t count;
} Stun2dSpawnedWaters;

// One thing that a spawn has made.
typedef struct {
    // The new thing.
    Stun2dFieldId id;
    // Its original, if the prefab was copied from a world; or else none.
    Stun2dFieldId original;
    // Its name, if the prefab came from a scene; or else "".
    const char *name;
} Stun2dSpawnedField;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dSpawnedField *items;
    // The number of items.
    size_t count;
} Stun2dSpawnedFields;

// A place that the engine ignores and the game reads, such as a spawn point or a patrol route.
typedef struct {
    // Its name, which need not be unique, or "".
    const char *name;
    // Where it is.
    Stun2dVec2 position;
    // How far it is turned.
    float angle;
    // Its outline or its path, in the world.
    Stun2dPoints points;
    // Its custom properties, as a JSON object.
    const char *properties;
} Stun2dMarker;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dMarker *items;
    // The number of items.
    size_t count;
} Stun2dMarkers;

// What a spawn has made.
typedef struct {
    // The new instance.
    Stun2dInstanceId instance;
    // Its bodies.
    Stun2dSpawnedBodies bodies;
    // Its joints.
    Stun2dSpawnedJoints joints;
    // Its cords.
    Stun2dSpawnedCords cords;
    // Its tracks.
    Stun2dSpawnedTracks tracks;
    // Its soft bodies.
    Stun2dList_Member_SoftBodyId soft_bodies;
    // Its regions of water.
    Stun2dSpawnedWaters waters;
    // Its force fields.
    Stun2dSpawnedFields fields;
    // The markers of the prefab's scene, where the spawn has put them.
    Stun2dMarkers markers;
} Stun2dSpawned;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const uint8_t *items;
    // The number of items.
    size_t count;
} Stun2dBytes;

// Reads a file that a level refers to, and returns whether it could. The bytes are copied at once, so they need only
// stay until the next call.
typedef bool (*Stun2dFileReader)(const char *path, Stun2dBytes *bytes, void *context);

// A world, written as a scene file.
typedef struct {
    // The text of the file.
    const char *text;
    // A line for each thing that the file could not hold.
    const char *warnings;
} Stun2dSceneFile;

// A colour in sRGB, not premultiplied.
typedef struct {
    // Red.
    uint8_t r;
    // Green.
    uint8_t g;
    // Blue.
    uint8_t b;
    // Opacity.
    uint8_t a;
} Stun2dColor;

// One part of a picture, in the world's coordinates.
typedef struct {
    // What its points mean.
    Stun2dFigureKind kind;
    // What it stands for.
    Stun2dRole role;
    // Its points.
    Stun2dPoints points;
    // The radius of a circle.
    float radius;
    // How many of the next figures are its holes.
    uint32_t holes;
    // The default colour of its inside, which is clear if it has none.
    Stun2dColor fill;
    // The default colour of its edge, its line or its dot.
    Stun2dColor stroke;
    // The tag of the body, the joint, the water or the liquid that it belongs to.
    uint64_t tag;
    // A number that differs from body to body, to pick a colour by.
    uint32_t variant;
    // Whether its body sleeps.
    bool is_asleep;
} Stun2dFigure;

// A list.
typedef struct {
    // The first item. It may be null if there is none.
    const Stun2dFigure *items;
    // The number of items.
    size_t count;
} Stun2dFigures;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The message of the calling thread's last error, or "" if it has had none. It names the value and the remedy, and is
// valid until the thread's next error.
const char *stun2d_last_error(void);

// The release of the library, such as "0.1.0".
const char *stun2d_version(void);

// A number that changes whenever results and hashes do. Peers in a network game must have the same one.
uint32_t stun2d_simulation_version(void);

// A point or a vector.
Stun2dVec2 stun2d_vec2(float x, float y);

// An optional number that is set.
Stun2dOptionalFloat stun2d_some(float value);

// An optional point or vector that is set.
Stun2dOptionalVec2 stun2d_some_vec2(float x, float y);

// The default settings.
Stun2dSettings stun2d_settings(void);

// Makes an empty world. `settings` may be null, for the defaults.
Stun2dStatus stun2d_world_new(const Stun2dSettings *settings, Stun2dWorld **out);

// Frees a world, with all that is in it and every result that it owns.
Stun2dStatus stun2d_world_free(Stun2dWorld *world);

// Gives the settings, to change and hand to `stun2d_world_set_settings`.
Stun2dStatus stun2d_world_settings(const Stun2dWorld *world, Stun2dSettings *out);

// Changes the settings, except for the units.
Stun2dStatus stun2d_world_set_settings(Stun2dWorld *world, const Stun2dSettings *settings);

// Changes gravity, and wakes every body.
Stun2dStatus stun2d_world_set_gravity(Stun2dWorld *world, Stun2dVec2 gravity);

// Sets the level's bounds. A moving body that ends a step wholly outside them is removed, with an event. `bounds` may
// be null, for none.
Stun2dStatus stun2d_world_set_bounds(Stun2dWorld *world, const Stun2dAabb *bounds);

// Moves the origin to `by`, so that the action stays where `float` is precise. Every position becomes that much less.
Stun2dStatus stun2d_world_shift_origin(Stun2dWorld *world, Stun2dVec2 by);

// Counts what the world holds.
Stun2dStatus stun2d_world_counts(const Stun2dWorld *world, Stun2dCounts *out);

// Lists what the world holds.
Stun2dStatus stun2d_world_contents(Stun2dWorld *world, Stun2dContents *out);

// Lists the bodies that the last step or a rollback moved, so that a game need update only their sprites.
Stun2dStatus stun2d_world_moved_bodies(Stun2dWorld *world, Stun2dBodyIds *out);

// Lists the spawned copies of prefabs.
Stun2dStatus stun2d_world_instances(Stun2dWorld *world, Stun2dInstanceIds *out);

// Takes one step, of 1/60 s unless the scene or `stun2d_world_set_dt` says otherwise. A world that came from a scene
// first runs the actions that are due.
Stun2dStatus stun2d_world_step(Stun2dWorld *world);

// Takes one step, and calls `hook` with `context`, which may be null. If the hook gives a value that is out of range,
// the step is taken without that value, and the call then returns an error.
Stun2dStatus stun2d_world_step_with_hook(Stun2dWorld *world, Stun2dHook hook, void *context);

// Sets the seconds in a step.
Stun2dStatus stun2d_world_set_dt(Stun2dWorld *world, float dt);

// Gives the number of steps that are due after `frame_time` more seconds, and counts them as taken. Call
// `stun2d_world_step` that many times, and the game plays the same at any frame rate.
Stun2dStatus stun2d_world_take_steps(Stun2dWorld *world, float frame_time, uint32_t *out);

// Gives the world's time.
Stun2dStatus stun2d_world_clock(const Stun2dWorld *world, Stun2dClock *out);

// Makes steps do nothing, or lets them go on. A paused world can still be edited and queried.
Stun2dStatus stun2d_world_set_paused(Stun2dWorld *world, bool paused);

// Lets a step use up to so many threads, with the calling one; 1 by default. Results do not depend on the number.
Stun2dStatus stun2d_world_set_threads(Stun2dWorld *world, size_t count);

// Lists what the last step reported. The world may be edited while the list is read; the events of such edits come
// with those of the next step.
Stun2dStatus stun2d_world_events(Stun2dWorld *world, Stun2dEvents *out);

// A dynamic body at rest at the origin, with no shape.
Stun2dBodyDef stun2d_body_def(void);

// Breaks a body into `pieces` on a hit that is faster than `speed`.
Stun2dFragile stun2d_fragile(float speed, uint32_t pieces);

// Adds a body with its shapes. `out` may be null.
Stun2dStatus stun2d_world_add_body(Stun2dWorld *world, const Stun2dBodyDef *body, Stun2dBodyId *out);

// Removes a body with its shapes and its joints.
Stun2dStatus stun2d_world_remove_body(Stun2dWorld *world, Stun2dBodyId body);

// Makes two bodies pass through each other whatever their filters say or, with false, meet again.
Stun2dStatus stun2d_world_ignore_pair(Stun2dWorld *world, Stun2dBodyId a, Stun2dBodyId b, bool ignore);

// Gives a body's position and angle.
Stun2dStatus stun2d_body_pose(const Stun2dWorld *world, Stun2dBodyId body, Stun2dPose *out);

// Gives a body's pose, velocity, mass and more.
Stun2dStatus stun2d_body_state(const Stun2dWorld *world, Stun2dBodyId body, Stun2dBodyState *out);

// Describes a body as it is now, with its shapes, but without its joints or its friction with the floor.
Stun2dStatus stun2d_body_definition(Stun2dWorld *world, Stun2dBodyId body, Stun2dBodyDef *out);

// Gives the least box around a body's shapes.
Stun2dStatus stun2d_body_aabb(const Stun2dWorld *world, Stun2dBodyId body, Stun2dAabb *out);

// Gives where a point of a body's frame is in the world.
Stun2dStatus stun2d_body_world_point(const Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 local, Stun2dVec2 *out);

// Gives where a point of the world is in a body's frame.
Stun2dStatus stun2d_body_local_point(const Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 point, Stun2dVec2 *out);

// Gives the velocity of the point of a body that is now at `point`.
Stun2dStatus stun2d_body_velocity_at(const Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 point, Stun2dVec2 *out);

// Gives the instance that a body was spawned with, or none.
Stun2dStatus stun2d_body_instance(const Stun2dWorld *world, Stun2dBodyId body, Stun2dInstanceId *out);

// Lists a body's shapes, in the order in which they were added.
Stun2dStatus stun2d_body_shapes(Stun2dWorld *world, Stun2dBodyId body, Stun2dShapeIds *out);

// Lists a body's joints.
Stun2dStatus stun2d_body_joints(Stun2dWorld *world, Stun2dBodyId body, Stun2dJointIds *out);

// Lists the points at which a body touches others, as the last step found them.
Stun2dStatus stun2d_body_contacts(Stun2dWorld *world, Stun2dBodyId body, Stun2dContactPoints *out);

// Teleports a body. It does not collide with what lies between.
Stun2dStatus stun2d_body_set_pose(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 position, float angle);

// Makes a kinematic body reach a pose in the next step, pushing what is in its way, and then stop.
Stun2dStatus stun2d_body_move_to(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 position, float angle);

// Sets the velocity of a body's centre of mass.
Stun2dStatus stun2d_body_set_velocity(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 velocity);

// Sets a body's spin, in rad/s.
Stun2dStatus stun2d_body_set_angular_velocity(Stun2dWorld *world, Stun2dBodyId body, float spin);

// Pushes a body's centre of mass during the next step.
Stun2dStatus stun2d_body_apply_force(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 force);

// Pushes a body at a point of the world during the next step.
Stun2dStatus stun2d_body_apply_force_at(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 force, Stun2dVec2 point);

// Twists a body during the next step.
Stun2dStatus stun2d_body_apply_torque(Stun2dWorld *world, Stun2dBodyId body, float torque);

// Kicks a body's centre of mass. Its velocity changes at once.
Stun2dStatus stun2d_body_apply_impulse(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 impulse);

// Kicks a body at a point of the world.
Stun2dStatus stun2d_body_apply_impulse_at(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 impulse, Stun2dVec2 point);

// Changes a body's spin at once.
Stun2dStatus stun2d_body_apply_angular_impulse(Stun2dWorld *world, Stun2dBodyId body, float impulse);

// Lets a body or a character fall through the one-way platforms that it is on.
Stun2dStatus stun2d_body_drop_through(Stun2dWorld *world, Stun2dBodyId body);

// Changes what moves a body.
Stun2dStatus stun2d_body_set_type(Stun2dWorld *world, Stun2dBodyId body, Stun2dBodyType type);

// Takes a body out of play, with its joints, or brings it back with the velocity that it had.
Stun2dStatus stun2d_body_set_enabled(Stun2dWorld *world, Stun2dBodyId body, bool enabled);

// Wakes a body, or stops it and puts it to sleep, with its whole island.
Stun2dStatus stun2d_body_set_awake(Stun2dWorld *world, Stun2dBodyId body, bool awake);

// Sets the game's own number for a body.
Stun2dStatus stun2d_body_set_tag(Stun2dWorld *world, Stun2dBodyId body, uint64_t tag);

// Sets the c, in 1/s, by which a body's speed decays as exp(-ct).
Stun2dStatus stun2d_body_set_linear_damping(Stun2dWorld *world, Stun2dBodyId body, float damping);

// Sets the c, in 1/s, by which a body's spin decays as exp(-ct).
Stun2dStatus stun2d_body_set_angular_damping(Stun2dWorld *world, Stun2dBodyId body, float damping);

// Sets the share of gravity that a body feels.
Stun2dStatus stun2d_body_set_gravity_scale(Stun2dWorld *world, Stun2dBodyId body, float scale);

// Stops a body's spin for good, or lets it turn again.
Stun2dStatus stun2d_body_set_lock_rotation(Stun2dWorld *world, Stun2dBodyId body, bool locked);

// Overrides a body's mass or, if `mass` is not set, leaves it to density again.
Stun2dStatus stun2d_body_set_mass(Stun2dWorld *world, Stun2dBodyId body, Stun2dOptionalFloat mass);

// Fills `out` with the pose of each of `count` bodies, a share `blend` of the way through the last step. With 1, that
// is the present pose.
Stun2dStatus stun2d_world_read_poses(const Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count, float blend,
                                     Stun2dPose *out);

// Fills `out` with the velocity and the spin of each of `count` bodies.
Stun2dStatus stun2d_world_read_velocities(const Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count,
                                          Stun2dMotion *out);

// Teleports each of `count` bodies to its row. Here and in the next three functions, a stale id or a number that is
// not finite changes nothing, but a number that is too large for its body stops the call at its row.
Stun2dStatus stun2d_world_write_poses(Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count,
                                      const Stun2dPose *rows);

// Sets the velocity and the spin of each of `count` bodies.
Stun2dStatus stun2d_world_write_velocities(Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count,
                                           const Stun2dMotion *rows);

// Applies a force and a torque to each of `count` bodies during the next step.
Stun2dStatus stun2d_world_apply_forces(Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count,
                                       const Stun2dMotion *rows);

// Applies an impulse and an angular impulse to each of `count` bodies.
Stun2dStatus stun2d_world_apply_impulses(Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count,
                                         const Stun2dMotion *rows);

// A disc around the origin.
Stun2dShapeDef stun2d_circle(float radius);

// A box around the origin, of this full width and height.
Stun2dShapeDef stun2d_box(float width, float height);

// An ellipse around the origin, of this full width and height.
Stun2dShapeDef stun2d_ellipse(float width, float height);

// Everything within `radius` of the segment from `a` to `b`.
Stun2dShapeDef stun2d_capsule(Stun2dVec2 a, Stun2dVec2 b, float radius);

// A line with no thickness and no mass.
Stun2dShapeDef stun2d_segment(Stun2dVec2 a, Stun2dVec2 b);

// Any outline that does not cross itself, convex or not, in either winding. The result points to `points`.
Stun2dShapeDef stun2d_polygon(const Stun2dVec2 *points, size_t count);

// An open, two-sided line through two or more points. Nothing catches on its joins. The result points to `points`.
Stun2dShapeDef stun2d_chain(const Stun2dVec2 *points, size_t count);

// The filter that collides with everything.
Stun2dFilter stun2d_filter(void);

// A belt over the whole surface.
Stun2dBelt stun2d_belt(float speed);

// A belt where the surface faces within 45 degrees of `direction`, in the body's frame.
Stun2dBelt stun2d_belt_face(Stun2dVec2 direction, float speed);

// A belt between two angles about the body's origin, counter-clockwise.
Stun2dBelt stun2d_belt_arc(float from, float to, float speed);

// Adds a shape to a body, and updates the body's mass. `out` may be null.
Stun2dStatus stun2d_world_add_shape(Stun2dWorld *world, Stun2dBodyId body, const Stun2dShapeDef *shape,
                                    Stun2dShapeId *out);

// Removes a shape, and updates its body's mass.
Stun2dStatus stun2d_world_remove_shape(Stun2dWorld *world, Stun2dShapeId shape);

// Gives the body that a shape is on.
Stun2dStatus stun2d_shape_body(const Stun2dWorld *world, Stun2dShapeId shape, Stun2dBodyId *out);

// Describes a shape as it is now. Its offset and angle have been applied to its geometry.
Stun2dStatus stun2d_shape_definition(Stun2dWorld *world, Stun2dShapeId shape, Stun2dShapeDef *out);

// Gives the least box around a shape, in the world.
Stun2dStatus stun2d_shape_aabb(const Stun2dWorld *world, Stun2dShapeId shape, Stun2dAabb *out);

// Lists the shapes that are in a sensor.
Stun2dStatus stun2d_shape_visitors(Stun2dWorld *world, Stun2dShapeId sensor, Stun2dColliders *out);

// Gives how far the surface of a shape's belt at `index` has moved, clockwise, to scroll a texture by.
Stun2dStatus stun2d_shape_belt_distance(const Stun2dWorld *world, Stun2dShapeId shape, size_t index, double *out);

// Gives a shape the geometry, offset, angle and edge material ids of `form`, and keeps its other properties.
Stun2dStatus stun2d_shape_set_geometry(Stun2dWorld *world, Stun2dShapeId shape, const Stun2dShapeDef *form);

// Sets a shape's mass for each unit of area.
Stun2dStatus stun2d_shape_set_density(Stun2dWorld *world, Stun2dShapeId shape, float density);

// Sets a shape's coefficient of friction.
Stun2dStatus stun2d_shape_set_friction(Stun2dWorld *world, Stun2dShapeId shape, float friction);

// Sets the share of the speed of approach that a bounce gives back.
Stun2dStatus stun2d_shape_set_restitution(Stun2dWorld *world, Stun2dShapeId shape, float restitution);

// Sets which shapes a shape collides with.
Stun2dStatus stun2d_shape_set_filter(Stun2dWorld *world, Stun2dShapeId shape, Stun2dFilter filter);

// Makes a shape a sensor, or solid again.
Stun2dStatus stun2d_shape_set_sensor(Stun2dWorld *world, Stun2dShapeId shape, bool sensor);

// Switches a shape off or on. A disabled shape meets nothing and adds no mass.
Stun2dStatus stun2d_shape_set_enabled(Stun2dWorld *world, Stun2dShapeId shape, bool enabled);

// Says whether a shape's contacts and hits are reported.
Stun2dStatus stun2d_shape_set_events(Stun2dWorld *world, Stun2dShapeId shape, bool events);

// Says whether a shape's contacts go through the hook of a step.
Stun2dStatus stun2d_shape_set_hooks(Stun2dWorld *world, Stun2dShapeId shape, bool hooks);

// Sets the game's own number for a shape.
Stun2dStatus stun2d_shape_set_tag(Stun2dWorld *world, Stun2dShapeId shape, uint64_t tag);

// Replaces a shape's belts.
Stun2dStatus stun2d_shape_set_belts(Stun2dWorld *world, Stun2dShapeId shape, const Stun2dBelt *belts, size_t count);

// Sets all of a shape's belts to one speed.
Stun2dStatus stun2d_shape_set_belt_speed(Stun2dWorld *world, Stun2dShapeId shape, float speed);

// A limit from `low` to `high`.
Stun2dLimit stun2d_limit(float low, float high);

// A motor with a speed and a greatest torque or force. At speed 0 it acts as friction.
Stun2dMotor stun2d_motor(float speed, float max);

// A spring with a frequency and a damping ratio. It feels the same whatever the masses.
Stun2dSpring stun2d_spring(float hertz, float damping);

// A spring with a stiffness and a damping ratio. A heavier load stretches it further.
Stun2dSpring stun2d_spring_stiffness(float stiffness, float damping);

// A hinge at `anchor`. It takes a limit, a motor and a spring. In each kind of joint, `a` may be none, for the world.
Stun2dJointDef stun2d_revolute(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 anchor);

// Lets `b` slide along an axis of `a` without turning. It takes a limit, a motor and a spring.
Stun2dJointDef stun2d_prismatic(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 anchor, Stun2dVec2 axis);

// Lets the wheel `b` turn, and slide along an axis of `a`. A limit and a spring act along the axis, and a motor turns
// the wheel.
Stun2dJointDef stun2d_wheel(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 anchor, Stun2dVec2 axis);

// A rod between two points. With a limit, a motor or a spring, its length is free to change under those.
Stun2dJointDef stun2d_distance(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 on_a, Stun2dVec2 on_b);

// Keeps two points within its length of each other. With a motor it is a winch, and with a spring a bungee.
Stun2dJointDef stun2d_rope(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 on_a, Stun2dVec2 on_b);

// Bonds two bodies at `anchor`. With a spring, the bond bends.
Stun2dJointDef stun2d_weld(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 anchor);

// A rope from a point on `a`, over two fixed points, to a point on `b`.
Stun2dJointDef stun2d_pulley(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 on_a, Stun2dVec2 on_b, Stun2dVec2 over_a,
                             Stun2dVec2 over_b);

// Keeps `a` + `ratio` * `b` constant, where each is a revolute joint's angle or a prismatic joint's travel.
Stun2dJointDef stun2d_gear(Stun2dJointId a, Stun2dJointId b, float ratio);

// Brakes the sliding and turning of `b` against `a` with up to `max_force` and `max_torque`, which are 0 until given.
Stun2dJointDef stun2d_friction(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 anchor);

// A motor joint: drives the origin of `b` to `offset` in the frame of `a`, and its angle to `angle` more than `a`'s.
Stun2dJointDef stun2d_motor_to(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 offset, float angle);

// Drags the point `anchor` of a body to `target` on a spring, as a mouse does.
Stun2dJointDef stun2d_target(Stun2dBodyId body, Stun2dVec2 anchor, Stun2dVec2 target);

// A hinge at `anchor` that gives way on a spring, as a rubber bush does. The default spring has 5 Hz and a damping
// ratio of 0.7.
Stun2dJointDef stun2d_elastic(Stun2dBodyId a, Stun2dBodyId b, Stun2dVec2 anchor);

// Adds a joint, and wakes its bodies. `out` may be null.
Stun2dStatus stun2d_world_add_joint(Stun2dWorld *world, const Stun2dJointDef *joint, Stun2dJointId *out);

// Removes a joint and the gears on it.
Stun2dStatus stun2d_world_remove_joint(Stun2dWorld *world, Stun2dJointId joint);

// Gives a joint's anchors, angle, travel and load.
Stun2dStatus stun2d_joint_state(const Stun2dWorld *world, Stun2dJointId joint, Stun2dJointState *out);

// Describes a joint as it is now, with its anchors and its axis in its bodies' own frames.
Stun2dStatus stun2d_joint_definition(const Stun2dWorld *world, Stun2dJointId joint, Stun2dJointDef *out);

// Sets a joint's limit or, if `limit` is zeroed, takes it away.
Stun2dStatus stun2d_joint_set_limit(Stun2dWorld *world, Stun2dJointId joint, Stun2dLimit limit);

// Sets a joint's motor or, if `motor` is zeroed, takes it away.
Stun2dStatus stun2d_joint_set_motor(Stun2dWorld *world, Stun2dJointId joint, Stun2dMotor motor);

// Sets a joint's spring or, if `spring` is zeroed, takes it away.
Stun2dStatus stun2d_joint_set_spring(Stun2dWorld *world, Stun2dJointId joint, Stun2dSpring spring);

// Sets the length of a distance joint, a rope or a pulley.
Stun2dStatus stun2d_joint_set_length(Stun2dWorld *world, Stun2dJointId joint, float length);

// Moves a target joint's target, in the world, or a motor joint's offset, in the frame of `a`.
Stun2dStatus stun2d_joint_set_target(Stun2dWorld *world, Stun2dJointId joint, Stun2dVec2 target);

// Changes the angle to which a motor joint drives `b`, relative to `a`.
Stun2dStatus stun2d_joint_set_target_angle(Stun2dWorld *world, Stun2dJointId joint, float angle);

// Switches a joint off or on. A disabled joint holds nothing, and lets its bodies collide.
Stun2dStatus stun2d_joint_set_enabled(Stun2dWorld *world, Stun2dJointId joint, bool enabled);

// The filter that sees every solid shape, and no sensor.
Stun2dQueryFilter stun2d_query_filter(void);

// Finds the first shape on the way from one point to another. A ray that starts in a shape hits it at distance 0.
Stun2dStatus stun2d_world_cast_ray(const Stun2dWorld *world, Stun2dVec2 from, Stun2dVec2 to,
                                   const Stun2dQueryFilter *filter, Stun2dHit *out);

// Fills `out` with the first hit of each of `count` rays.
Stun2dStatus stun2d_world_cast_rays(const Stun2dWorld *world, const Stun2dRay *rays, size_t count,
                                    const Stun2dQueryFilter *filter, Stun2dHit *out);

// Says whether any shape is in the way. It stops at the first that it finds, so it suits a line of sight.
Stun2dStatus stun2d_world_cast_ray_any(const Stun2dWorld *world, Stun2dVec2 from, Stun2dVec2 to,
                                       const Stun2dQueryFilter *filter, bool *out);

// Lists the first hit on each shape on the way, nearest first.
Stun2dStatus stun2d_world_cast_ray_all(Stun2dWorld *world, Stun2dVec2 from, Stun2dVec2 to,
                                       const Stun2dQueryFilter *filter, Stun2dHits *out);

// Finds the first shape that `shape` meets as its origin moves from a pose to a point, without turning.
Stun2dStatus stun2d_world_cast_shape(const Stun2dWorld *world, const Stun2dShapeDef *shape, Stun2dPose from,
                                     Stun2dVec2 to, const Stun2dQueryFilter *filter, Stun2dHit *out);

// Lists the first hit on each shape that `shape` would pass through, nearest first.
Stun2dStatus stun2d_world_cast_shape_all(Stun2dWorld *world, const Stun2dShapeDef *shape, Stun2dPose from,
                                         Stun2dVec2 to, const Stun2dQueryFilter *filter, Stun2dHits *out);

// Lists the shapes that have a point inside them or on their surface.
Stun2dStatus stun2d_world_overlap_point(Stun2dWorld *world, Stun2dVec2 point, const Stun2dQueryFilter *filter,
                                        Stun2dColliders *out);

// Lists the shapes that overlap or touch a box. It tests the shapes themselves, not boxes around them.
Stun2dStatus stun2d_world_overlap_aabb(Stun2dWorld *world, Stun2dAabb aabb, const Stun2dQueryFilter *filter,
                                       Stun2dColliders *out);

// Lists the shapes that `shape` would overlap or touch at a pose.
Stun2dStatus stun2d_world_overlap_shape(Stun2dWorld *world, const Stun2dShapeDef *shape, Stun2dPose pose,
                                        const Stun2dQueryFilter *filter, Stun2dColliders *out);

// Like `stun2d_world_overlap_shape`, with the depth and the normal of each overlap.
Stun2dStatus stun2d_world_overlap_depths(Stun2dWorld *world, const Stun2dShapeDef *shape, Stun2dPose pose,
                                         const Stun2dQueryFilter *filter, Stun2dOverlaps *out);

// Finds the nearest point of any shape that is at most `within` from `point`. The limit may be `INFINITY`.
Stun2dStatus stun2d_world_nearest_point(const Stun2dWorld *world, Stun2dVec2 point, float within,
                                        const Stun2dQueryFilter *filter, Stun2dNearestPoint *out);

// A character with the default settings.
Stun2dCharacter stun2d_character(void);

// Makes a kinematic body a character, or changes its settings. If `character` is zeroed, it is a plain body again.
Stun2dStatus stun2d_body_set_character(Stun2dWorld *world, Stun2dBodyId body, Stun2dCharacter character);

// Sets a character's speed along the ground, and across in the air, until it is set again. A positive speed is toward
// +x when gravity is toward -y.
Stun2dStatus stun2d_character_walk(Stun2dWorld *world, Stun2dBodyId body, float speed);

// Gives a character this upward speed in the next step, on the ground or not. When it may jump is the game's rule.
Stun2dStatus stun2d_character_jump(Stun2dWorld *world, Stun2dBodyId body, float speed);

// Gives what a character touches.
Stun2dStatus stun2d_character_state(const Stun2dWorld *world, Stun2dBodyId body, Stun2dCharacterState *out);

// Finds how far any body would get if it were moved by `travel`, sliding along what it meets. If `rules` is set, the
// body keeps to slopes and steps as that character would. Nothing is changed.
Stun2dStatus stun2d_world_move_and_slide(const Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 travel,
                                         Stun2dCharacter rules, Stun2dSlide *out);

// Still water in the box between two corners.
Stun2dWaterDef stun2d_water_rect(Stun2dVec2 min, Stun2dVec2 max);

// Still water inside an outline. The result points to `points`.
Stun2dWaterDef stun2d_water_polygon(const Stun2dVec2 *points, size_t count);

// A wave at the speed of deep water.
Stun2dWave stun2d_wave(float amplitude, float wavelength);

// Still air that is to the default water as real air is to real water.
Stun2dAir stun2d_air(void);

// Adds a region of water. Where regions overlap, the one that was added last applies. `out` may be null.
Stun2dStatus stun2d_world_add_water(Stun2dWorld *world, const Stun2dWaterDef *water, Stun2dWaterId *out);

// Describes a region of water, to change and hand to `stun2d_world_set_water`.
Stun2dStatus stun2d_water_definition(Stun2dWorld *world, Stun2dWaterId water, Stun2dWaterDef *out);

// Moves, fills, drains or otherwise changes a region of water.
Stun2dStatus stun2d_world_set_water(Stun2dWorld *world, Stun2dWaterId id, const Stun2dWaterDef *water);

// Removes a region of water.
Stun2dStatus stun2d_world_remove_water(Stun2dWorld *world, Stun2dWaterId water);

// Gives the water that a point is in, waves included, or none.
Stun2dStatus stun2d_world_water_at(const Stun2dWorld *world, Stun2dVec2 point, Stun2dWaterId *out);

// Finds the surface of water, waves included: straight above a point that is in water, or else straight below it.
Stun2dStatus stun2d_world_water_surface(const Stun2dWorld *world, Stun2dVec2 point, Stun2dOptionalVec2 *out);

// Gives the share of a body's area that is in water, from 0 to 1.
Stun2dStatus stun2d_body_wet_share(const Stun2dWorld *world, Stun2dBodyId body, float *out);

// Gives the world's air.
Stun2dStatus stun2d_world_air(const Stun2dWorld *world, Stun2dAir *out);

// Fills the space outside the water with air or, if `air` is zeroed, with a vacuum.
Stun2dStatus stun2d_world_set_air(Stun2dWorld *world, Stun2dAir air);

// An acceleration in the box between two corners: a fan or a lift.
Stun2dFieldDef stun2d_field_uniform(Stun2dVec2 min, Stun2dVec2 max, Stun2dVec2 acceleration);

// A pull toward a point: a planet or a magnet. A negative strength pushes.
Stun2dFieldDef stun2d_field_radial(Stun2dVec2 center, float strength, Stun2dFalloff falloff);

// A zone of the floor in the box between two corners. It acts only on bodies that have friction with the floor.
Stun2dFieldDef stun2d_field_floor(Stun2dVec2 min, Stun2dVec2 max, Stun2dVec2 velocity, float friction);

// Adds a force field. Where fields overlap, they add up. `out` may be null.
Stun2dStatus stun2d_world_add_field(Stun2dWorld *world, const Stun2dFieldDef *field, Stun2dFieldId *out);

// Describes a force field, to change and hand to `stun2d_world_set_field`.
Stun2dStatus stun2d_field_definition(const Stun2dWorld *world, Stun2dFieldId field, Stun2dFieldDef *out);

// Moves or changes a force field.
Stun2dStatus stun2d_world_set_field(Stun2dWorld *world, Stun2dFieldId id, const Stun2dFieldDef *field);

// Removes a force field.
Stun2dStatus stun2d_world_remove_field(Stun2dWorld *world, Stun2dFieldId field);

// Water that flows.
Stun2dLiquidDef stun2d_liquid(void);

// Adds a kind of liquid, with no particles yet: pour it, or give it an emitter. `out` may be null.
Stun2dStatus stun2d_world_add_liquid(Stun2dWorld *world, const Stun2dLiquidDef *liquid, Stun2dLiquidId *out);

// Describes a liquid, to change and hand to `stun2d_world_set_liquid`.
Stun2dStatus stun2d_liquid_definition(Stun2dWorld *world, Stun2dLiquidId liquid, Stun2dLiquidDef *out);

// Changes a liquid, or moves, opens or shuts its emitters and drains. Its spacing cannot change.
Stun2dStatus stun2d_world_set_liquid(Stun2dWorld *world, Stun2dLiquidId id, const Stun2dLiquidDef *liquid);

// Removes a liquid with all its particles.
Stun2dStatus stun2d_world_remove_liquid(Stun2dWorld *world, Stun2dLiquidId liquid);

// Lists the liquids.
Stun2dStatus stun2d_world_liquids(Stun2dWorld *world, Stun2dLiquidIds *out);

// Fills the part of a shape that is empty space with liquid, and gives the area that was added. The shape's offset and
// angle place it in the world. `out` may be null.
Stun2dStatus stun2d_liquid_pour(Stun2dWorld *world, Stun2dLiquidId liquid, const Stun2dShapeDef *shape,
                                Stun2dVec2 velocity, float *out);

// Adds a particle at each of `count` points. `velocities` has one for each, or is null. Points that are much nearer
// than the spacing fly apart.
Stun2dStatus stun2d_liquid_add_particles(Stun2dWorld *world, Stun2dLiquidId liquid, const Stun2dVec2 *points,
                                         const Stun2dVec2 *velocities, size_t count);

// Removes the particles that are in a shape, and gives their area. `out` may be null.
Stun2dStatus stun2d_liquid_drain(Stun2dWorld *world, Stun2dLiquidId liquid, const Stun2dShapeDef *shape, float *out);

// Gives how much of a liquid there is, and whether it is awake.
Stun2dStatus stun2d_liquid_state(const Stun2dWorld *world, Stun2dLiquidId liquid, Stun2dLiquidState *out);

// Gives how much of a liquid is in a shape.
Stun2dStatus stun2d_liquid_area_in(const Stun2dWorld *world, Stun2dLiquidId liquid, const Stun2dShapeDef *shape,
                                   float *out);

// Finds where a segment first meets a liquid. Shapes are not in the way.
Stun2dStatus stun2d_liquid_cast_ray(const Stun2dWorld *world, Stun2dLiquidId liquid, Stun2dVec2 from, Stun2dVec2 to,
                                    Stun2dLiquidHit *out);

// Lists a liquid's particles, a share `blend` of the way through the last step. Their order changes in each step.
Stun2dStatus stun2d_liquid_particles(Stun2dWorld *world, Stun2dLiquidId liquid, float blend, Stun2dParticles *out);

// Lists the outline of each connected part of a liquid, a share `blend` of the way through the last step.
Stun2dStatus stun2d_liquid_outlines(Stun2dWorld *world, Stun2dLiquidId liquid, float blend, Stun2dOutlines *out);

// A solid, elastic body of a form such as `stun2d_box(1, 1).geometry`. The result points to that form's lists.
Stun2dSoftBodyDef stun2d_jelly(Stun2dGeometry shape);

// A skin that does not stretch, full of gas. It bears a load of its pressure times the length of its contact.
Stun2dSoftBodyDef stun2d_skin(Stun2dGeometry shape, float pressure);

// Adds a jelly or a skin. `out` may be null.
Stun2dStatus stun2d_world_add_soft_body(Stun2dWorld *world, const Stun2dSoftBodyDef *soft_body, Stun2dSoftBodyId *out);

// Removes a soft body with all its cells.
Stun2dStatus stun2d_world_remove_soft_body(Stun2dWorld *world, Stun2dSoftBodyId soft_body);

// Lists the soft bodies.
Stun2dStatus stun2d_world_soft_bodies(Stun2dWorld *world, Stun2dSoftBodyIds *out);

// Gives what a soft body was made from, with the pressure that was last set.
Stun2dStatus stun2d_soft_body_definition(Stun2dWorld *world, Stun2dSoftBodyId soft_body, Stun2dSoftBodyDef *out);

// Gives a soft body's cells, motion and pressure.
Stun2dStatus stun2d_soft_body_state(Stun2dWorld *world, Stun2dSoftBodyId soft_body, Stun2dSoftBodyState *out);

// Gives the cell that is nearest to a point of the world: the body for a joint or a push there. With no cell left, it
// gives none.
Stun2dStatus stun2d_soft_body_cell_at(const Stun2dWorld *world, Stun2dSoftBodyId soft_body, Stun2dVec2 point,
                                      Stun2dBodyId *out);

// Pumps a skin up or lets it down. `pressure` is what it has at the area of its outline.
Stun2dStatus stun2d_soft_body_set_pressure(Stun2dWorld *world, Stun2dSoftBodyId soft_body, float pressure);

// Gives a soft body's mesh, a share `blend` of the way through the last step.
Stun2dStatus stun2d_soft_body_mesh(Stun2dWorld *world, Stun2dSoftBodyId soft_body, float blend, Stun2dSoftMesh *out);

// Lists the regions of the world that a soft body covers, a share `blend` of the way through the last step.
Stun2dStatus stun2d_soft_body_outlines(Stun2dWorld *world, Stun2dSoftBodyId soft_body, float blend,
                                       Stun2dOutlines *out);

// Breaks a body into this many pieces, around its centre of mass.
Stun2dShatter stun2d_shatter(uint32_t pieces);

// Separates every cuttable body wherever a segment goes right across its material, and parts the cords that it
// crosses. `out` may be null.
Stun2dStatus stun2d_world_slice(Stun2dWorld *world, Stun2dVec2 from, Stun2dVec2 to, const Stun2dQueryFilter *filter,
                                Stun2dSplits *out);

// Slices along a path through 2 to 1,024 points. A closed loop cuts out what it encloses. `out` may be null.
Stun2dStatus stun2d_world_slice_path(Stun2dWorld *world, const Stun2dVec2 *points, size_t count,
                                     const Stun2dQueryFilter *filter, Stun2dSplits *out);

// Slices one body, cuttable or not. There are no pieces if it stays whole. `out` may be null.
Stun2dStatus stun2d_world_slice_body(Stun2dWorld *world, Stun2dBodyId body, Stun2dVec2 from, Stun2dVec2 to,
                                     Stun2dPieces *out);

// Breaks a body, cuttable or not, into shards. There are fewer only if more would be too thin. `out` may be null.
Stun2dStatus stun2d_world_shatter(Stun2dWorld *world, Stun2dBodyId body, Stun2dShatter shatter, Stun2dPieces *out);

// Subtracts a shape from every cuttable body. Its offset and angle place it in the world. `out` may be null.
Stun2dStatus stun2d_world_carve(Stun2dWorld *world, const Stun2dShapeDef *shape, const Stun2dQueryFilter *filter,
                                Stun2dCarvings *out);

// Adds to a body the part of a shape that is empty space. Its offset and angle place it in the world. `out` may be
// null.
Stun2dStatus stun2d_world_fill(Stun2dWorld *world, Stun2dBodyId body, const Stun2dShapeDef *shape, Stun2dFilling *out);

// Pushes the bodies that a blast can see away from `center`. `impulse` is for each unit of width that faces the blast,
// and falls linearly to 0 at `radius`. `out` may be null.
Stun2dStatus stun2d_world_explode(Stun2dWorld *world, Stun2dVec2 center, float radius, float impulse,
                                  const Stun2dQueryFilter *filter, Stun2dBlasts *out);

// Lists the outline of each connected area of a body's solid shapes, in its own frame. They are clipped to `region`,
// which is in that frame too, and may be null.
Stun2dStatus stun2d_body_outlines(Stun2dWorld *world, Stun2dBodyId body, const Stun2dAabb *region, Stun2dOutlines *out);

// Lists the corners of counter-clockwise triangles that cover an outline, three for each, to draw it with. The world
// only owns the list.
Stun2dStatus stun2d_outline_triangles(Stun2dWorld *world, const Stun2dOutline *outline, Stun2dPoints *out);

// A taut cord that is tied to the world at two points. Set `a` or `b` to tie an end to a body instead.
Stun2dCordDef stun2d_cord(Stun2dVec2 anchor_a, Stun2dVec2 anchor_b, float thickness);

// A cord that is tied to the world at one point, and hangs straight down to a loose end.
Stun2dCordDef stun2d_cord_hanging(Stun2dVec2 anchor_a, float length, float thickness);

// Adds a cord. `out` may be null.
Stun2dStatus stun2d_world_add_cord(Stun2dWorld *world, const Stun2dCordDef *cord, Stun2dCordId *out);

// Removes a cord with the links and joints that it still has.
Stun2dStatus stun2d_world_remove_cord(Stun2dWorld *world, Stun2dCordId cord);

// Gives a cord's links, hinges and tension.
Stun2dStatus stun2d_cord_state(Stun2dWorld *world, Stun2dCordId cord, Stun2dCordState *out);

// Lists the line to draw for each connected part of a cord, a share `blend` of the way through the last step.
Stun2dStatus stun2d_cord_strands(Stun2dWorld *world, Stun2dCordId cord, float blend, Stun2dPaths *out);

// A taut loop of `links` links around `count` wheels. The result points to `wheels`.
Stun2dTrackDef stun2d_track(const Stun2dBodyId *wheels, size_t count, uint32_t links, float thickness);

// Wraps a track around its wheels. `out` may be null.
Stun2dStatus stun2d_world_add_track(Stun2dWorld *world, const Stun2dTrackDef *track, Stun2dTrackId *out);

// Removes a track with the links and hinges that it still has, and leaves its wheels.
Stun2dStatus stun2d_world_remove_track(Stun2dWorld *world, Stun2dTrackId track);

// Lists the links that a track still has, clockwise.
Stun2dStatus stun2d_track_links(Stun2dWorld *world, Stun2dTrackId track, Stun2dBodyIds *out);

// Says whether a track still has every link and every hinge.
Stun2dStatus stun2d_track_is_closed(const Stun2dWorld *world, Stun2dTrackId track, bool *out);

// With the prefab's origin at a point, and nothing else changed.
Stun2dPlacement stun2d_placement(Stun2dVec2 position);

// Copies all that is in a world, with its water and its fields, but not its settings, air, bounds or liquids.
Stun2dStatus stun2d_prefab_from_world(const Stun2dWorld *world, Stun2dPrefab **out);

// Copies `count` bodies and what joins them. The point `origin` of the world becomes the prefab's origin.
Stun2dStatus stun2d_prefab_from_bodies(const Stun2dWorld *world, const Stun2dBodyId *bodies, size_t count,
                                       Stun2dVec2 origin, Stun2dPrefab **out);

// Builds a prefab from the text of a scene file, with its names and markers.
Stun2dStatus stun2d_prefab_from_scene(const char *text, Stun2dPrefab **out);

// Builds a prefab from any file that `stun2d_world_open` takes. `options` may be null.
Stun2dStatus stun2d_prefab_open(const char *path, const Stun2dImportOptions *options, Stun2dPrefab **out);

// Gives a line for each thing in its scene that a prefab cannot hold. The prefab owns the text.
Stun2dStatus stun2d_prefab_warnings(const Stun2dPrefab *prefab, const char **out);

// Frees a prefab. What was spawned from it stays.
Stun2dStatus stun2d_prefab_free(Stun2dPrefab *prefab);

// Adds a copy of a prefab, as a new instance. `out` may be null.
Stun2dStatus stun2d_world_spawn(Stun2dWorld *world, const Stun2dPrefab *prefab, Stun2dPlacement placement,
                                Stun2dSpawned *out);

// Finds the copy of the body that has this name in the prefab's scene.
Stun2dStatus stun2d_spawned_body(const Stun2dSpawned *spawned, const char *name, Stun2dBodyId *out);

// Finds the copy of the joint that has this name in the prefab's scene.
Stun2dStatus stun2d_spawned_joint(const Stun2dSpawned *spawned, const char *name, Stun2dJointId *out);

// Lists what an instance still has, with the pieces of what has been cut.
Stun2dStatus stun2d_instance_contents(Stun2dWorld *world, Stun2dInstanceId instance, Stun2dContents *out);

// Removes an instance with all that it still has.
Stun2dStatus stun2d_world_remove_instance(Stun2dWorld *world, Stun2dInstanceId instance);

// Makes a world from the text of a scene file, with its names. Steps play its script.
Stun2dStatus stun2d_world_from_scene(const char *text, Stun2dWorld **out);

// Makes a world from a scene file, a Tiled map, an LDtk project or a R.U.B.E. export. `options` may be null.
Stun2dStatus stun2d_world_open(const char *path, const Stun2dImportOptions *options, Stun2dWorld **out);

// Does what `stun2d_world_open` does without the disk, for a game that keeps its files in an archive. `bytes` are the
// contents of the file at `path`, and `reader` is called with `context` for each file that it refers to. `options`,
// `reader` and `context` may be null.
Stun2dStatus stun2d_world_parse(Stun2dBytes bytes, const char *path, const Stun2dImportOptions *options,
                                Stun2dFileReader reader, void *context, Stun2dWorld **out);

// Makes a world from one of the scenes that are built in, such as "harbour".
Stun2dStatus stun2d_world_from_example(const char *name, Stun2dWorld **out);

// A line for each scene that is built in, with its name, a colon and its summary.
const char *stun2d_example_list(void);

// Writes a world as it is now as a scene file, with the names that it has.
Stun2dStatus stun2d_world_to_scene(Stun2dWorld *world, Stun2dSceneFile *out);

// Presses a button of the scene's `controls`, or lets it go.
Stun2dStatus stun2d_world_set_button(Stun2dWorld *world, const char *name, bool is_held);

// Gives the lines for the user since the last call, or "": what an import left out, and actions that were skipped.
Stun2dStatus stun2d_world_take_warnings(Stun2dWorld *world, const char **out);

// Lists the markers of the world's scene.
Stun2dStatus stun2d_world_markers(Stun2dWorld *world, Stun2dMarkers *out);

// Gives the name that a body has in the world's scene, or "".
Stun2dStatus stun2d_body_name(Stun2dWorld *world, Stun2dBodyId body, const char **out);

// Finds the body that has this name in the world's scene.
Stun2dStatus stun2d_world_find_body(const Stun2dWorld *world, const char *name, Stun2dBodyId *out);

// Finds the joint that has this name in the world's scene.
Stun2dStatus stun2d_world_find_joint(const Stun2dWorld *world, const char *name, Stun2dJointId *out);

// Finds the cord that has this name in the world's scene.
Stun2dStatus stun2d_world_find_cord(const Stun2dWorld *world, const char *name, Stun2dCordId *out);

// Finds the track that has this name in the world's scene.
Stun2dStatus stun2d_world_find_track(const Stun2dWorld *world, const char *name, Stun2dTrackId *out);

// Finds the region of water that has this name in the world's scene.
Stun2dStatus stun2d_world_find_water(const Stun2dWorld *world, const char *name, Stun2dWaterId *out);

// Finds the force field that has this name in the world's scene.
Stun2dStatus stun2d_world_find_field(const Stun2dWorld *world, const char *name, Stun2dFieldId *out);

// Finds the instance that has this name in the world's scene.
Stun2dStatus stun2d_world_find_instance(const Stun2dWorld *world, const char *name, Stun2dInstanceId *out);

// Finds the liquid that has this name in the world's scene.
Stun2dStatus stun2d_world_find_liquid(const Stun2dWorld *world, const char *name, Stun2dLiquidId *out);

// Finds the soft body that has this name in the world's scene.
Stun2dStatus stun2d_world_find_soft_body(const Stun2dWorld *world, const char *name, Stun2dSoftBodyId *out);

// Makes a complete copy of a world, in which the same ids work. The copy has no threads and no recording.
Stun2dStatus stun2d_world_clone(const Stun2dWorld *world, Stun2dWorld **out);

// Makes `world` the same as `source`, and reuses its memory. This is how to save a frame, and how to roll back to one.
Stun2dStatus stun2d_world_copy(Stun2dWorld *world, const Stun2dWorld *source);

// Gives a snapshot, which opens on any platform and in any language. It has the names of a scene too.
Stun2dStatus stun2d_world_save(Stun2dWorld *world, Stun2dBytes *out);

// Makes a world from a snapshot of `size` bytes. It has the snapshot's names, but no script.
Stun2dStatus stun2d_world_load(const uint8_t *snapshot, size_t size, Stun2dWorld **out);

// Rolls a world back to a snapshot of `size` bytes. A world that came from a scene goes on with its script from there.
Stun2dStatus stun2d_world_restore(Stun2dWorld *world, const uint8_t *snapshot, size_t size);

// Gives a fingerprint of all the world's state. The same calls give the same one on any platform.
Stun2dStatus stun2d_world_state_hash(const Stun2dWorld *world, uint64_t *out);

// Says that tags may differ between peers, as pointers do. They are then left out of the hash and of later ids.
Stun2dStatus stun2d_world_set_local_tags(Stun2dWorld *world, bool local);

// Gives a line for each value in which two worlds differ, or "".
Stun2dStatus stun2d_world_diff(Stun2dWorld *world, const Stun2dWorld *other, const char **out);

// Begins to record every call that changes the world.
Stun2dStatus stun2d_world_start_recording(Stun2dWorld *world);

// Gives the bytes that have been recorded since the last call. Append them to a file for `stun2d replay`.
Stun2dStatus stun2d_world_take_recording(Stun2dWorld *world, Stun2dBytes *out);

// Ends the recording, and gives its last bytes.
Stun2dStatus stun2d_world_stop_recording(Stun2dWorld *world, Stun2dBytes *out);

// Lists the figures that show a world, from back to front, a share `blend` of the way through the last step. With 1,
// they show it as it is now.
Stun2dStatus stun2d_world_draw(Stun2dWorld *world, float blend, bool with_contacts, Stun2dFigures *out);

// The colour that the default colours are meant to be seen on.
Stun2dColor stun2d_background(void);

// Makes any call of the engine by its name, such as "body.set_floor". This reaches what has no function of its own.
//
// `id` is the `bits` of the thing that the name begins with, or 0 for the world. `arguments` is a JSON array. Optional
// arguments at its end may be left out. Definitions have the keys of a scene file. In JSON, an id is the array
// `[bits & 0xffffffff, bits >> 32]`. The result is JSON too. `out` may be null.
Stun2dStatus stun2d_call(Stun2dWorld *world, const char *name, uint64_t id, const char *arguments, const char **out);

// A line for each call that `stun2d_call` takes, such as "body.set_tyre(index: integer, angle: number, motor: json)".
const char *stun2d_call_list(void);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#endif /* STUN2D_H */
