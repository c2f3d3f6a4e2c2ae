#ifndef CUDA_MIGRATE_BUILD_EVAL_PREFILTER_H
#define CUDA_MIGRATE_BUILD_EVAL_PREFILTER_H

#include "checks/build/ir/Value.h"

/// What spares work without losing a finding. --no-prefilter turns it off.
namespace cudamigrate::build {

/// Whether \p Text has something that a build check reports on, or that leads
/// one to a number: a flag, the name of a list, a library, a package or a pin.
/// If it \p IsProgram, names are code and the rest is in strings.
bool hasTrigger(StringRef Text, bool IsProgram = false);
/// Whether a variable called \p Name may be taken for a list of architectures.
bool namesList(StringRef Name);
/// Whether \p Text may name the toolkit's root, or a program or a directory of
/// it that has gone, or ask for its version.
bool namesInstallation(StringRef Text);
/// Whether \p Text may give a version or a CUDA major to a package or an image.
bool namesDependency(StringRef Text, bool IsProgram = false);
/// Whether the Python \p Text may import a module that cuda-python has moved.
bool mayImportMovedModule(StringRef Text);
/// Whether \p Text names a build tool, which may be given a bare number.
bool mayStartBuild(StringRef Text);
/// Whether a string or a name in a program may be part of a finding, or tell
/// how a source is compiled.
bool mayLeadToFinding(StringRef Text);
/// Whether \p Held has a text that a check may report, or a build tool.
bool holdsTrigger(const Value &Held);
/// Whether a build file that no other includes is worth evaluating. If its
/// language \p OnlyBuilds, any mention of CUDA is enough.
bool mayHaveFinding(StringRef Text, bool OnlyBuilds);

} // namespace cudamigrate::build

#endif
