// Gives `<<<>>>` to the vendor's CPU mode. Here every program has it.
#pragma once

#include "aivsim/launch.h"
