# Installs the header, the libraries, and the files for `find_package` and pkg-config. The copy can be moved as a whole.

install(FILES include/stun2d.h TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/${static}" TYPE LIB)
install(PROGRAMS "${PROJECT_BINARY_DIR}/${shared}" DESTINATION "${shared_folder}")
if(WIN32)
    install(FILES "${PROJECT_BINARY_DIR}/${import}" TYPE LIB)
else()
    # The name that `-lstun2d` looks for.
    set(link "${PROJECT_BINARY_DIR}/libstun2d${CMAKE_SHARED_LIBRARY_SUFFIX}")
    file(CREATE_LINK ${shared} "${link}" SYMBOLIC)
    install(FILES "${link}" TYPE LIB)
endif()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/stun2d")
configure_package_config_file(cmake/config.cmake.in stun2d-config.cmake
    INSTALL_DESTINATION "${package_folder}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_folder)
write_basic_package_version_file(stun2d-config-version.cmake COMPATIBILITY SameMinorVersion)
foreach(name config config-version targets)
    install(FILES "${PROJECT_BINARY_DIR}/stun2d-${name}.cmake" DESTINATION "${package_folder}")
endforeach()

file(RELATIVE_PATH include_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)

function(stun2d_install_pkg_config package link_flags)
    configure_file(cmake/stun2d.pc.in ${package}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

stun2d_install_pkg_config(stun2d "-L\${libdir} -lstun2d")
# A linker takes the shared library when both are there, so this package names the static one by its path.
stun2d_install_pkg_config(stun2d-static "\${libdir}/${static} ${system_flags}")
