#include "tool/verify/Arguments.h"
#include "checks/build/model/Standards.h"
#include "checks/catalog/Architectures.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Toolchain.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::verify {

bool isSafeForNvcc(StringRef Text) {
  return llvm::none_of(Text, [](unsigned char Byte) {
    return Byte < ' ' || StringRef("$`\"'\\,;&|<>").contains(Byte);
  });
}

/// NAME, NAME=VALUE or NAME="TEXT", where nvcc escapes the quotes by itself.
static bool isSafeDefine(StringRef Text) {
  auto [Name, Value] = Text.split('=');
  if (Value.size() > 1 && Value.starts_with("\"") && Value.ends_with("\""))
    Value = Value.drop_front().drop_back();
  static const llvm::Regex Identifier("^[A-Za-z_][A-Za-z0-9_]*$");
  static const llvm::Regex Plain("^[-A-Za-z0-9_./+:=]*$");
  return Identifier.match(Name) && Plain.match(Value);
}

/// The oldest target of the project that both releases have, or else the oldest
/// that they have and that nvcc does not default past.
static std::string targetFor(const CompileFlags &Flags, const Options &Opts) {
  // The value of an option for targets, and not a file such as gemm_sm_90.cu.
  static const llvm::Regex Named(
      R"((^|(^|[-=,])(arch|architecture|code)=[\"[]*)(sm|compute)_([0-9]+[af]?)($|[]\",-]))");
  std::optional<catalog::Architecture> Oldest;
  for (StringRef Word : Flags.Others) {
    SmallVector<StringRef> Match;
    if (!Named.match(Word, &Match))
      continue;
    catalog::Architecture Target = *catalog::Architecture::parse(Match[5]);
    catalog::History Life = catalog::architectureHistory(Target);
    if (Life.usableIn(Opts.From) && Life.usableIn(Opts.To) &&
        (!Oldest || Target < *Oldest))
      Oldest = Target;
  }
  return Oldest ? Oldest->str()
                : catalog::compilerProperty("default-architecture", Opts.To)
                      .Value.str();
}

/// The headers of another toolkit must not take the place of the compiler's
/// own.
static bool holdsToolkitHeaders(StringRef Directory) {
  return llvm::sys::fs::exists(joinPath(Directory, "crt/host_config.h")) ||
         llvm::sys::fs::exists(joinPath(Directory, "../crt/host_config.h"));
}

std::vector<std::string> allowedArguments(const CompileFlags &Flags,
                                          Language Lang, const Options &Opts) {
  std::vector<std::string> Allowed;
  if (Lang == Language::Cuda)
    Allowed = {"-x", "cu", "-arch=compute_" + targetFor(Flags, Opts),
               "--extended-lambda", "--expt-relaxed-constexpr"};
  bool WantsCxx20 = false;
  for (StringRef Word : Flags.Others) {
    if (Word.starts_with("-std=") || Word.starts_with("--std="))
      WantsCxx20 = build::yearOf(Word.rsplit('+').second) >= 2020;
    StringRef Same = catalog::ruleValue("verified-with", Word);
    if (!Same.empty() && !llvm::is_contained(Allowed, Same))
      Allowed.push_back(Same.str());
  }
  // An older standard is a finding of its own, and would hide all others.
  if (Lang != Language::C)
    Allowed.emplace_back(WantsCxx20 ? "-std=c++20" : "-std=c++17");
  for (const std::string &Directory : Flags.IncludeDirectories)
    if (isSafeForNvcc(Directory) && !holdsToolkitHeaders(Directory))
      Allowed.push_back("-I" + Directory);
  for (const std::string &Define : Flags.Defines)
    if (isSafeDefine(Define))
      Allowed.push_back("-D" + Define);
  for (const std::string &Macro : Flags.Undefines)
    if (isSafeDefine(Macro))
      Allowed.push_back("-U" + Macro);
  for (const std::string &Header : Flags.ForcedIncludes)
    if (isSafeForNvcc(Header))
      Allowed.push_back("--pre-include=" + Header);
  return Allowed;
}

} // namespace cudamigrate::verify
