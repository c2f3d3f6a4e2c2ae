#include "tool/compat/Libraries.h"
#include "checks/catalog/Runtimes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::compat {

namespace {

using catalog::RuntimeLibrary;

struct LibraryName {
  const RuntimeLibrary *Library = nullptr;
  unsigned Version = 0;
};

/// Whether \p Rest, after the name of a library, makes no other name of it. The
/// repair of a wheel adds a hash, and a DLL has its width and its version.
bool endsLibraryName(StringRef Rest) {
  static const llvm::Regex Ending(
      R"(^(32|64)?(_[0-9][0-9_.]*)?(-[0-9a-f]{8,})*(\.|$))");
  return Ending.match(Rest);
}

LibraryName parse(StringRef FileName) {
  std::string Lower = FileName.lower();
  StringRef Name = Lower;
  StringRef Version;
  bool IsDll = Name.ends_with(".dll");
  if (IsDll)
    Version = Name.split('_').second;
  else if (Name.consume_front("lib"))
    Version = Name.split(".so.").second;

  LibraryName Parsed;
  for (const RuntimeLibrary &Library : catalog::runtimeLibraries())
    if (llvm::any_of(Library.Names, [&](StringRef Known) {
          return Name.starts_with_insensitive(Known) &&
                 endsLibraryName(Name.substr(Known.size()));
        }))
      Parsed.Library = &Library;
  // Some DLLs run major and minor together: cudart64_110, nvrtc64_120_0.
  if (!Version.consumeInteger(10, Parsed.Version) && IsDll &&
      Parsed.Version >= 100)
    Parsed.Version /= 10;
  return Parsed;
}

} // namespace

bool isCudaLibrary(StringRef FileName) { return parse(FileName).Library; }

std::optional<unsigned> cudaMajorOf(StringRef FileName) {
  LibraryName Name = parse(FileName);
  if (Name.Library)
    for (auto [Version, Major] : Name.Library->Majors)
      if (Version == Name.Version)
        return Major;
  return std::nullopt;
}

StringRef libraryOfFunction(StringRef Function) {
  StringRef Best;
  size_t Longest = 0;
  for (const RuntimeLibrary &Library : catalog::runtimeLibraries())
    for (StringRef Prefix : Library.FunctionPrefixes)
      if (Prefix.size() > Longest && Function.size() > Prefix.size() &&
          Function.starts_with(Prefix) &&
          llvm::isUpper(Function[Prefix.size()])) {
        Best = Library.Names.front();
        Longest = Prefix.size();
      }
  return Best;
}

} // namespace cudamigrate::compat
