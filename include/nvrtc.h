/* Compiling CUDA while the program runs. */
#pragma once

#include <stdlib.h>

#include "keel/api/nvrtc.h"
