#include "standin_bsp.h"
