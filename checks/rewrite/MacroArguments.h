#ifndef CUDA_MIGRATE_REWRITE_MACROARGUMENTS_H
#define CUDA_MIGRATE_REWRITE_MACROARGUMENTS_H

#include "checks/rewrite/Patch.h"

/// What the project's macros do with an argument that a fix changes. Every
/// definition counts, in any branch.
namespace cudamigrate::rewrite {

enum class Quoted : std::uint8_t {
  No,
  AsWritten,
  /// By a second macro, after the macros in the argument were expanded.
  Expanded,
};

/// Whether a macro around \p At pastes it to another token, or makes a string
/// of it that the program can use. A diagnostic that quotes the source does not
/// count: one that also takes __LINE__, or that only a condition leads to. A
/// macro that is itself a parameter may do either.
Quoted quoting(const SourceUnit &Unit, TokenIndex At);

/// Whether \p At is evaluated whenever the parentheses around it are: each
/// belongs to a function of the project, or to a macro that evaluates it
/// before it does anything else.
bool isAlwaysEvaluated(const SourceUnit &Unit, TokenIndex At);

/// Whether a macro that has \p At in an argument may assign to that argument.
bool mayBeAssignedByMacro(const SourceUnit &Unit, TokenIndex At);

} // namespace cudamigrate::rewrite

#endif
