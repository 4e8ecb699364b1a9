/* Compiling while the program runs. It needs `keel` beside libkeel.so, with its headers and clang. */
#pragma once

#include "../keel/api/hiprtc.h"
#include "hip_runtime_api.h"
