add_subdirectory(libc)
add_subdirectory(libcpp)
logicov_layer(machine)
target_link_libraries(logicov_machine PUBLIC logicov_logic PRIVATE logicov_libc logicov_libcpp Boost::headers toolkit::llvm)
