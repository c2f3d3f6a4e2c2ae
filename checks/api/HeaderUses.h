#ifndef CUDA_MIGRATE_API_HEADERUSES_H
#define CUDA_MIGRATE_API_HEADERUSES_H

#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::api {

/// A live #include of a toolkit header whose status changes between releases.
struct HeaderUse {
  const cxx::Directive *Line = nullptr;
  cxx::IncludedName Included;
  catalog::Header Header;
};

/// Those of \p Unit's own file for which \p Wanted holds, going by the name.
std::vector<HeaderUse>
includesOfToolkitNames(const cxx::SourceUnit &Unit,
                       function_ref<bool(const catalog::History &)> Wanted);
/// Those of them for which the project has no file.
std::vector<HeaderUse>
headerUses(const cxx::SourceUnit &Unit,
           function_ref<bool(const catalog::History &)> Wanted);

} // namespace cudamigrate::api

#endif
