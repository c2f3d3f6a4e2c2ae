#include "checks/build/dialects/data/YamlSchemas.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static bool hasScript(const Document &Job) {
  return !Job["script"].first().Text.isEmpty();
}

static bool hasKey(const Document &Map, std::initializer_list<StringRef> Keys) {
  return llvm::any_of(Map.Children, [&](const Document &Each) {
    return llvm::is_contained(Keys, Each.Key);
  });
}

/// Whether \p Section of \p Top has what a tool requires of one with its key.
static bool isSectionOfSchema(const Document &Section, const Document &Top) {
  auto EntryHas = [&](std::initializer_list<StringRef> Keys) {
    return llvm::any_of(Section.Children, [&](const Document &Each) {
      return hasKey(Each, Keys);
    });
  };
  StringRef Key = Section.Key;
  if (Key == "jobs")
    return EntryHas({"steps", "uses", "runs-on", "job", "template", "include"});
  if (Key == "stages")
    return EntryHas({"jobs", "stage", "template"}) ||
           llvm::any_of(Top.Children, [](const Document &Job) {
             return hasKey(Job, {"stage", "extends"});
           });
  if (Key == "steps")
    return EntryHas({"script", "bash", "pwsh", "powershell", "task", "template",
                     "command", "commands", "run", "uses"});
  if (Key == "runs")
    return hasKey(Section, {"using"});
  if (Key == "package" || Key == "recipe")
    return hasKey(Section, {"name"}) &&
           hasKey(Top, {"source", "build", "requirements", "outputs"});
  if (Key == "dependencies")
    return hasKey(Top, {"name", "channels"});
  if (Key == "services")
    return EntryHas({"image", "build", "extends"});
  if (Key == "repos")
    return EntryHas({"hooks"});
  return Key == "apiVersion" ? hasKey(Top, {"kind"}) : hasScript(Section);
}

bool hasKnownSchema(const Document &Top) {
  return llvm::any_of(Top.Children, [&](const Document &Each) {
    return isSectionOfSchema(Each, Top);
  });
}

bool isForConda(const Document &Top) {
  return llvm::any_of(Top.Children, [&](const Document &Each) {
    return isOneOf(Each.Key, {"package", "recipe", "dependencies"}) &&
           isSectionOfSchema(Each, Top);
  });
}

/// Whether the kind of document that \p Top is has the section \p Key, with
/// labels in it.
static bool hasLabelledSection(const Document &Top, StringRef Key) {
  auto Has = [&](std::initializer_list<StringRef> Keys) {
    return hasKey(Top, Keys);
  };
  if (isOneOf(Key, {"metadata", "spec"}))
    return Has({"apiVersion"});
  if (isOneOf(Key, {"package", "recipe", "about", "outputs"}) &&
      Has({"package", "recipe"}))
    return true;
  if (isOneOf(Key, {"on", "inputs", "outputs", "variables", "parameters",
                    "commands", "workflow", "workflows"}))
    return Has({"jobs", "stages", "steps", "runs"}) ||
           llvm::any_of(Top.Children, hasScript);
  return isOneOf(Key, {"jobs", "stages", "steps", "runs", "repos"});
}

bool isLabelOfSchema(StringRef Label, StringRef Key, StringRef OuterKey,
                     const Document &Top, StringRef TopKey) {
  if (TopKey != Label && !hasLabelledSection(Top, TopKey))
    return false;
  // Only a CI service has a title at the top. Other names there are one word.
  if (Label == "name" && TopKey == Label && !hasLabelledSection(Top, "on") &&
      Top["name"].Text.text().find_first_of(" =") != std::string::npos)
    return false;
  if (Label != "name" && Label != "description")
    return Label == "label" && Key == "steps";
  return isOneOf(Key,
                 {"", "steps", "jobs", "stages", "hooks", "package", "recipe",
                  "about", "metadata", "containers", "workflow", "run"}) ||
         isOneOf(OuterKey, {"jobs", "inputs", "outputs", "secrets", "variables",
                            "parameters", "commands"});
}

bool isForm(const Document &Top) {
  return llvm::any_of(Top["body"].Children, [](const Document &Field) {
    return Field["attributes"].Is == Document::Mapping &&
           isOneOf(Field["type"].Text.text(),
                   {"markdown", "textarea", "input", "dropdown", "checkboxes"});
  });
}

} // namespace cudamigrate::build
