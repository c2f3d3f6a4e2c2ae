#include "tool/report/EditedFiles.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudamigrate::report {

const SourceFile &EditedFiles::operator()(const Finding &Item,
                                          const Edit &Change) {
  if (Change.Path == Item.File->path())
    return *Item.File;
  std::unique_ptr<SourceFile> &File = Others[Change.Path];
  if (!File) {
    auto Buffer = llvm::MemoryBuffer::getFile(Change.Path);
    File = std::make_unique<SourceFile>(
        Change.Path, Buffer ? (*Buffer)->getBuffer().str() : "");
  }
  return *File;
}

} // namespace cudamigrate::report
