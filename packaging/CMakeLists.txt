# What `cmake --install` and CPack hand out. The program holds its models and support files in itself.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set_target_properties(logicov PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS logicov EXPORT logicov-targets)

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/logicov")
write_basic_package_version_file(logicov-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT logicov-targets NAMESPACE logicov:: DESTINATION "${package_folder}")
install(DIRECTORY cmake/ DESTINATION "${package_folder}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/logicov-config-version.cmake" DESTINATION "${package_folder}")

install(FILES "${LOGICOV_MANUAL}/logicov.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${LOGICOV_MANUAL}/logicov" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
# Under /usr, Debian's zsh looks only in the second.
foreach(folder site-functions vendor-completions)
  install(FILES "${LOGICOV_MANUAL}/_logicov" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/${folder}")
endforeach()

install(FILES ../README.md ../LICENSE TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs ../samples TYPE DOC PATTERN build EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The logicov project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "test generator for MC/DC and other coverage criteria")
set(CPACK_PACKAGE_DESCRIPTION
  "logicov reads C and C++ files, finds inputs that meet each test requirement or
proves that none can, and writes a GoogleTest suite with stubs and a report.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang brings its own headers and those of the C and C++ libraries, and `logicov cc` runs it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "cmake, g++, git, libclang-rt-${LLVM_VERSION_MAJOR}-dev, libgmock-dev, libgtest-dev, make | ninja-build")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "catch2, graphviz")
include(CPack)
