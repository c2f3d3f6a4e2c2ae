#ifndef CUDA_MIGRATE_CONFIG_CONFIGFILE_H
#define CUDA_MIGRATE_CONFIG_CONFIGFILE_H

#include "tool/config/Settings.h"

namespace cudamigrate::config {

/// Reads the text of a configuration file in \p Directory. An error begins with
/// "LINE:COLUMN: ".
Expected<Settings> parseConfigFile(StringRef Text, StringRef Directory,
                                   const Vocabulary &Known);

} // namespace cudamigrate::config

#endif
