cmake_minimum_required(VERSION 3.18)
project(app CUDA)
add_executable(app app.cu)
