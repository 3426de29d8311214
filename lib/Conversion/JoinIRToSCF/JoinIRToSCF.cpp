//===- JoinIRToSCF.cpp - Conversion ---------------------------------------===//

#include "joinir/Conversion/Passes.h"
