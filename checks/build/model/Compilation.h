#ifndef CUDA_MIGRATE_BUILD_MODEL_COMPILATION_H
#define CUDA_MIGRATE_BUILD_MODEL_COMPILATION_H

#include "checks/build/ir/Command.h"

namespace cudamigrate::build {

/// One view of recipes, CMake targets and extension modules: which compiler
/// gets which words and which sources.
struct Compilation {
  const build::Command *Command = nullptr;
  bool ByNvcc = false;
  /// The live words that reach that compiler, in order.
  std::vector<const Word *> Words;
  std::vector<StringRef> Sources;
  /// The words that only the name of their key gives to another tool.
  std::vector<const Word *> GuessedAway;

  /// As if those were its words. What is wrong with them is a warning.
  Compilation ifGuessIsWrong() const {
    return {Command, ByNvcc, GuessedAway, {}, {}};
  }
  /// The guess from a name by which a compiler gets these words; or empty.
  std::string guess() const;
  bool isTarget() const { return Command->Shape == Form::Target; }
  /// The values of the option with one of these \p Names, whether they follow
  /// an '=' or are the next word.
  std::vector<Word> valuesOf(ArrayRef<StringRef> Names) const;
  /// Whether Words[Index] is the argument of an option such as -Xcompiler.
  bool isForwarded(size_t Index) const;
  /// The macros that it defines, as NAME or NAME=VALUE.
  std::vector<StringRef> defines() const;
  /// Whether it makes relocatable device code.
  bool isSeparable() const;
};

/// A target has one for its CUDA sources and one for the others.
SmallVector<Compilation, 2> compilationsOf(const Command &Made);

} // namespace cudamigrate::build

#endif
