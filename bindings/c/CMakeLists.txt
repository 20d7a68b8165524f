# Builds the libraries with cargo, and gives the targets `stun2d::static` and `stun2d::shared`.
cmake_minimum_required(VERSION 3.20)

get_filename_component(workspace "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" ABSOLUTE)
file(STRINGS "${workspace}" version REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(stun2d VERSION ${version} DESCRIPTION "A 2D rigid-body physics engine for games" LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(STUN2D_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED DOC "The cargo program")
set(STUN2D_CARGO_PROFILE release CACHE STRING "The cargo profile, whatever CMAKE_BUILD_TYPE is")
set(STUN2D_CARGO_TARGET "" CACHE STRING "The Rust target to build for, if it is not this machine")
set(STUN2D_CARGO_FLAGS "" CACHE STRING "A list of further arguments for `cargo build`")
set(STUN2D_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "The folder that cargo builds in")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(STUN2D_INSTALL "Install the libraries, the header and the package files" ${is_top_level})

# What cargo makes, what it is installed as, and what Rust's standard library needs. `build.rs` writes the shared
# library's name into it. On Windows the name is in the import library, so it cannot change.
set(series ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(cargo_static libstun2d_c.a)
set(static libstun2d.a)
set(shared_folder "${CMAKE_INSTALL_LIBDIR}")
set(import "")
set(cargo_import "")
if(WIN32)
    set(cargo_shared stun2d_c.dll)
    set(shared stun2d_c.dll)
    set(shared_folder "${CMAKE_INSTALL_BINDIR}")
    set(system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
    if(MSVC)
        set(cargo_static stun2d_c.lib)
        set(static stun2d_static.lib)
        set(cargo_import stun2d_c.dll.lib)
        set(import stun2d.lib)
    else()
        set(cargo_import libstun2d_c.dll.a)
        set(import libstun2d.dll.a)
    endif()
elseif(APPLE)
    set(cargo_shared libstun2d_c.dylib)
    set(shared libstun2d.${series}.dylib)
    set(soname "@rpath/${shared}")
    set(system_libraries m)
else()
    set(cargo_shared libstun2d_c.so)
    set(shared libstun2d.so.${series})
    set(soname ${shared})
    set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()

set(flags --locked --manifest-path "${workspace}" --package stun2d-c --profile ${STUN2D_CARGO_PROFILE})
if(STUN2D_CARGO_TARGET)
    list(APPEND flags --target ${STUN2D_CARGO_TARGET})
endif()
string(REGEX REPLACE "^dev$" "debug" profile_folder ${STUN2D_CARGO_PROFILE})
set(built "${STUN2D_CARGO_TARGET_DIR}/${STUN2D_CARGO_TARGET}/${profile_folder}")

set(copies "")
set(libraries "")
foreach(kind static shared import)
    if(${kind})
        set(library "${PROJECT_BINARY_DIR}/${${kind}}")
        list(APPEND copies COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${cargo_${kind}}" "${library}")
        list(APPEND libraries "${library}")
    endif()
endforeach()

# It runs in every build, since only cargo knows what is out of date.
add_custom_target(stun2d_cargo ALL
    COMMAND "${STUN2D_CARGO}" build ${flags} --target-dir "${STUN2D_CARGO_TARGET_DIR}" ${STUN2D_CARGO_FLAGS}
    ${copies}
    BYPRODUCTS ${libraries}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

configure_file(cmake/targets.cmake.in stun2d-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/stun2d-targets.cmake")
stun2d_add_targets("${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}" "${PROJECT_BINARY_DIR}" GLOBAL)
add_dependencies(stun2d::static stun2d_cargo)
add_dependencies(stun2d::shared stun2d_cargo)

if(STUN2D_INSTALL)
    include(cmake/install.cmake)
endif()
