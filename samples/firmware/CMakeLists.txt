cmake_minimum_required(VERSION 3.20)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
project(firmware LANGUAGES C)

add_library(drivers STATIC flash.c)
target_compile_options(drivers PRIVATE -mcpu=cortex-m4 -mthumb -Os -Wall -Wextra)
