# The models run natively here, beside the real library. Every symbol in them, defined or not, gets the
# prefix `model_`. The checked intrinsics become calls, which would otherwise lead back into the models.
file(GLOB models CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/machine/libc/*.c")
add_library(libc_models STATIC ${models})
set_target_properties(libc_models PROPERTIES C_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_compile_options(libc_models PRIVATE -ffreestanding -fno-builtin -fno-stack-protector -fno-sanitize=all)
target_compile_options(libc_models PRIVATE -include "${CMAKE_CURRENT_SOURCE_DIR}/intrinsics.h")

set(prefixed "${CMAKE_CURRENT_BINARY_DIR}/libprefixed_models.a")
add_custom_command(
  OUTPUT "${prefixed}"
  COMMAND "${CMAKE_OBJCOPY}" --prefix-symbols=model_ "$<TARGET_FILE:libc_models>" "${prefixed}"
  DEPENDS libc_models
  VERBATIM)

add_executable(libc_tests native.cpp text_test.cpp numbers_test.cpp "${prefixed}")
# The tests look each function up by name, so the program must keep and export them all.
set_target_properties(libc_tests PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(libc_tests PRIVATE test_main "$<LINK_LIBRARY:WHOLE_ARCHIVE,${prefixed}>" ${CMAKE_DL_LIBS})
catch_discover_tests(libc_tests TEST_PREFIX "libc: ")
