cmake_minimum_required(VERSION 3.23)
project(gate LANGUAGES C CXX)

add_library(gate src/gate.c src/sensor.c)
target_include_directories(gate PUBLIC include)

enable_testing()
add_executable(gate_check tests/gate_check.c)
target_link_libraries(gate_check PRIVATE gate)
add_test(NAME gate_check COMMAND gate_check)

find_package(logicov REQUIRED)
logicov_add_tests(TARGET gate DIRECTORY tests/generated)
