#ifndef CUDA_MIGRATE_CLI_DIFFOUTPUT_H
#define CUDA_MIGRATE_CLI_DIFFOUTPUT_H

#include "tool/cli/Fixing.h"

namespace cudamigrate::cli {

/// For --diff. Standard output holds the patch alone.
void printDiff(const Preview &Planned, bool InColor, bool IsQuiet);

} // namespace cudamigrate::cli

#endif
