#ifndef CUDA_MIGRATE_BUILD_DIALECTS_DATA_YAMLSCHEMAS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_DATA_YAMLSCHEMAS_H

#include "checks/build/dialects/data/Document.h"

/// Tells by its structure whether a tool defines the keys of a document.
namespace cudamigrate::build {

/// Whether \p Top is for a CI service, conda, Compose, Kubernetes or
/// pre-commit. Those only show a name or a description.
bool hasKnownSchema(const Document &Top);
/// Whether \p Top is a recipe or an environment of conda's.
bool isForConda(const Document &Top);

/// Whether the schema defines the entry \p Label of the mapping \p Key, which
/// lies in the entry \p TopKey of \p Top. In other mappings, such as `with`,
/// the project chooses the keys.
bool isLabelOfSchema(StringRef Label, StringRef Key, StringRef OuterKey,
                     const Document &Top, StringRef TopKey);

/// Whether GitHub shows \p Top as a form for an issue or a discussion.
bool isForm(const Document &Top);

} // namespace cudamigrate::build

#endif
