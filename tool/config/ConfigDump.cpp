#include "tool/config/ConfigDump.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

namespace cudamigrate::config {

namespace yaml = llvm::yaml;

static void writeList(StringRef Key, ArrayRef<std::string> Items,
                      llvm::raw_ostream &Out) {
  Out << Key << (Items.empty() ? ": []\n" : ":\n");
  for (const std::string &Item : Items)
    Out << "  - \"" << yaml::escape(Item, /*EscapePrintable=*/false) << "\"\n";
}

static std::vector<std::string> asGlobs(const llvm::StringSet<> &Selected,
                                        ArrayRef<StringRef> Known) {
  if (Selected.size() == Known.size())
    return {"*"};
  if (Selected.empty())
    return {"-*"};
  std::vector<std::string> Names;
  for (StringRef Name : Known)
    if (Selected.contains(Name))
      Names.push_back(Name.str());
  return Names;
}

void writeConfigFile(const Configuration &InForce,
                     ArrayRef<std::string> ExcludePatterns,
                     const Vocabulary &Known, llvm::raw_ostream &Out) {
  const Options &Opts = InForce.Analysis;
  // Naming `from` turns a check on, so the default is shown as a comment.
  Out << (Opts.FromWasGiven ? "" : "# ") << "from: \"" << InForce.From.str()
      << "\"\nto: \"" << Opts.To.str() << "\"\n";
  writeList("checks", asGlobs(Opts.EnabledChecks, Known.Checks), Out);
  writeList("warnings-as-errors",
            asGlobs(InForce.WarningsAsErrors, Known.Checks), Out);
  writeList("exclude", ExcludePatterns, Out);
  writeList("defines", Opts.Flags.Defines, Out);
  writeList("include-dirs", Opts.Flags.IncludeDirectories, Out);
  std::vector<std::string> Libraries;
  for (const auto &[Name, Version] : Opts.Libraries)
    Libraries.push_back((Name + ": \"" + Version.str() + "\"").str());
  llvm::sort(Libraries);
  if (!Libraries.empty())
    Out << "libraries: {" << llvm::join(Libraries, ", ") << "}\n";
  const compat::Machine &Fleet = InForce.Fleet.Hardware;
  if (!Fleet.Gpus.empty())
    writeList("gpus",
              llvm::map_to_vector(Fleet.Gpus, std::mem_fn(&compat::Gpu::label)),
              Out);
  if (Fleet.Installed)
    Out << "driver: \"" << Fleet.Installed->str() << "\"\n";
  if (!Opts.CompatHeader.empty())
    Out << "compat-header: \""
        << yaml::escape(pathBelow(Opts.CompatHeader,
                                  llvm::sys::path::parent_path(InForce.Origin)),
                        /*EscapePrintable=*/false)
        << "\"\n";
}

} // namespace cudamigrate::config
