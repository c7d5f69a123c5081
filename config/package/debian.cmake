# `cpack --config build/CPackConfig.cmake` makes one Debian package of everything.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME interact)
set(CPACK_PACKAGE_CONTACT "The Interact project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Per-user input service for games")
set(CPACK_PACKAGE_DESCRIPTION
    "Interact turns the user's input devices into the actions of each game, with\n"
    "bindings for each player. This package has the service, its command line,\n"
    "the settings app, the bridges, and the libraries and headers for games.")
list(JOIN CPACK_PACKAGE_DESCRIPTION "" CPACK_PACKAGE_DESCRIPTION)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

# dpkg-shlibdeps goes by the functions that we call. It misses newer flags, properties and styles.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libuv1 (>= 1.9)")
if(INTERACT_SETTINGS)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgtk-4-1 (>= 4.8), libglib2.0-0 (>= 2.68)")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS pkexec) # which asks for the password that a udev rule needs
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pcscd, libsdl2-dev") # for cards, and for the helper for SDL2
include(CPack)
