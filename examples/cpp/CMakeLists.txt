cmake_minimum_required(VERSION 3.16)
project(agreement LANGUAGES CXX)

find_package(hragree 0.1 REQUIRED)

add_executable(agreement agreement.cpp)
target_compile_features(agreement PRIVATE cxx_std_17)
target_link_libraries(agreement PRIVATE hragree::hragree)
