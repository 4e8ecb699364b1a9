/* NVTX 3 has the same calls, and needs no library. */
#pragma once

#include <nvtx3/nvToolsExt.h>
