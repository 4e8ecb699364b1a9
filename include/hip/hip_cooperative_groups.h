#pragma once

#include "../keel/runtime.h"

#ifdef KEEL_KERNEL_LANGUAGE
#include "../keel/groups/collectives.h"
#include "../keel/groups/copies.h"
#include "../keel/groups/partitions.h"
#endif
