#include "checks/catalog/Toolchain.h"
#include "checks/core/Check.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/DeviceVariables.h"
#include "checks/toolchain/Exports.h"
#include "checks/toolchain/Launches.h"
#include "checks/toolchain/NvccDefaults.h"
#include "checks/toolchain/Visibility.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

using namespace toolchain;

Findings checkVariableVisibility(const cxx::SourceUnit &Unit,
                                 const build::BuildModel &Model) {
  catalog::Property Default =
      catalog::compilerProperty("hidden-kernels", Unit.options().To);
  if (!Default)
    return {};
  std::vector<cxx::TokenIndex> Variables = cxx::deviceVariablesOf(Unit);
  if (Variables.empty())
    return {};
  // Without relocatable device code, no release exports a variable.
  std::vector<StringRef> Defining = Unit.contexts().mainFiles();
  llvm::erase_if(Defining, [&](StringRef Source) {
    return llvm::none_of(nvccCompilationsOf(Source, Model),
                         std::mem_fn(&build::Compilation::isSeparable));
  });
  if (Defining.empty() || !hasSharedLibrary(Model))
    return {};

  Findings Found;
  for (cxx::TokenIndex Defined : Variables) {
    auto [Users, Doubt] = usersOutsideLibrary(
        cxx::usersOfVariable(Defined, Unit), Defining, Model,
        Unit.index().project(), Unit.traceOf(Defined));
    if (Users.empty())
      continue;
    StringRef Name = Unit.tokens().text(Defined), Undefined;
    auto Declarations = cxx::externDeclarationsOf(Name, Unit);
    Declarations.push_back({&Unit.tokens(), Defined});
    if (llvm::any_of(Declarations, [&](const cxx::ExternDeclaration &Each) {
          return isExported(*Each.Tokens, Each.Name, Unit.index(), Undefined);
        }))
      continue;
    Finding &Hidden = Found.emplace_back(findingAt(
        {&Unit.file(), Unit.tokens()[Defined].Range}, Severity::Warning, Name,
        "'" + llvm::sys::path::filename(Users.front()) +
            "' uses the device variable '" + Name +
            "' from outside its shared library; since CUDA " +
            Default.Since.str() +
            " such variables are hidden there, so that fails to link"));
    restoreDefault(Hidden, Users, Defining, Model,
                   {VisibilityOption, "export a host function that copies it"});
    if (!Doubt.empty())
      castDoubt(Hidden, Doubt);
    else if (!Undefined.empty())
      castGuess(Hidden, describeGuess(Undefined, Convention::ExportMacro));
  }
  return Found;
}

} // namespace cudamigrate
