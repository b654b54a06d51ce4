package howdah.dataset;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.format.text.Compression;
import howdah.hadoop.Hdfs;
import howdah.program.ProgramInput;
import howdah.read.input.FileFormat;
import howdah.read.input.Signature;
import howdah.settings.Settings;
import howdah.storage.TableReaders;
import howdah.storage.UnchangedFiles;
import howdah.task.Assignment;
import howdah.task.DurableFiles;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a program a dataset's original files. A dataset that is exactly one folder in HDFS, with a
 * {@link #PLAIN_PATH}, is read in place. Any other's files are copied. Copies from one such folder
 * keep their relative paths, since a program may rely on them. The rest are named as part files.
 */
@Singleton
public class DatasetFolders {
  /** Hadoop reads an input's path as a glob, and splits it at commas. */
  private static final Pattern PLAIN_PATH =
      Pattern.compile("(/[\\p{L}\\p{N}][\\p{L}\\p{N}_.=+-]*+)++");

  private static final Pattern EXTENSION =
      Pattern.compile("(?s)^.*?(\\.(?!gz|bz2|zst)[a-z0-9]{1,8})?(\\.(?:gz|bz2|zst))?\\z");
  private static final int BUFFER = 64 << 10;
  private static final int SIGNATURE_BYTES = 16;

  private final Datasets datasets;
  private final Originals originals;
  private final TableReaders tableReaders;
  private final Hdfs hdfs;
  private final long mostBytesCopied;

  DatasetFolders(
      Datasets datasets,
      Originals originals,
      TableReaders tableReaders,
      Hdfs hdfs,
      Settings settings) {
    this.datasets = datasets;
    this.originals = originals;
    this.tableReaders = tableReaders;
    this.hdfs = hdfs;
    mostBytesCopied = settings.limits().upload().asLongValue();
  }

  /** The dataset as a program's input. The program's job keeps the dataset from being deleted. */
  public ProgramInput of(String owner, String id) {
    return new Folder(owner, id);
  }

  private final class Folder implements ProgramInput {
    private final String owner;
    private final String id;
    private @Nullable Found inPlace;

    Folder(String owner, String id) {
      this.owner = owner;
      this.id = id;
    }

    @Override
    public long memory() {
      return datasets.descriptionMemory(owner, id);
    }

    @Override
    public Path provide(Path folder) {
      Dataset dataset = datasets.get(owner, id);
      Found found = dataset.found;
      if (found != null
          && hdfs.callAt(found.paths().get(0), files -> isWholeFolder(found, files))) {
        inPlace = found;
        return new Path(found.paths().get(0));
      } else if (dataset.bytes > mostBytesCopied) {
        throw new HowdahException(
            ErrorCode.LIMIT_EXCEEDED,
            "Dataset %s would have to be copied for the program, and is over the limit of %s. Make it of one whole folder."
                .formatted(id, Messages.size(mostBytesCopied)));
      }
      try {
        copyAll(dataset, hdfs.call(files -> files), folder);
      } catch (IOException e) {
        throw originals.explain(dataset, e);
      }
      return folder;
    }

    @Override
    public void checkFiles() {
      Found found = datasets.get(owner, id).found;
      if (found != null) {
        hdfs.call(
            files -> {
              try (UnchangedFiles check = new UnchangedFiles(files)) {
                forEach(found, check::add);
                check.finish();
              }
              return found;
            });
      }
    }

    @Override
    public boolean isUnchanged() {
      Found found = inPlace;
      return found == null
          || hdfs.callAt(found.paths().get(0), files -> isWholeFolder(found, files));
    }

    private void copyAll(Dataset dataset, FileSystem files, Path folder) throws IOException {
      if (dataset.found == null) {
        for (int number = 0; number < dataset.files.size(); number++) {
          String name = Assignment.partName(number) + extensionOf(dataset.files.get(number).name());
          copy(dataset, originals.open(dataset, number), files, new Path(folder, name));
        }
        return;
      }
      int[] number = {0};
      Optional<String> top = plainPathOf(dataset.found).map(path -> path + "/");
      forEach(
          dataset.found,
          file -> {
            String name =
                top.filter(file.path::startsWith)
                    .map(path -> file.path.substring(path.length()))
                    .orElseGet(() -> Assignment.partName(number[0]++) + extensionOf(file.name));
            copy(dataset, file.open(files), files, folder.suffix("/" + name));
          });
    }

    /** Whether Hadoop would read exactly the listed files from the folder, and none has changed. */
    private boolean isWholeFolder(Found found, FileSystem files) throws IOException {
      String path = plainPathOf(found).orElse(null);
      if (path == null || !found.skipped().isEmpty()) {
        return false;
      }
      // The files' hashes are summed, so that neither list need be held or sorted.
      long[] difference = {0};
      forEach(
          found,
          file -> {
            refuseIfZip(Text.lower(file.name).endsWith(".zip"));
            difference[0] += hashOf(file.path, file.length, file.modified);
          });
      try {
        for (RemoteIterator<LocatedFileStatus> listed = files.listFiles(new Path(path), true);
            listed.hasNext(); ) {
          FileStatus file = listed.next();
          String listedPath = file.getPath().toUri().getPath();
          if (file.getLen() > 0 && !listedPath.substring(path.length()).matches("(?s).*/[_.].*")) {
            difference[0] -= hashOf(listedPath, file.getLen(), file.getModificationTime());
          }
        }
      } catch (FileNotFoundException gone) {
        return false;
      }
      return difference[0] == 0;
    }

    private void forEach(Found found, IOConsumer<DataFile> visitor) throws IOException {
      tableReaders.forEachFile(owner, found.files(), entry -> visitor.accept(entry.file()));
    }
  }

  private static long hashOf(String path, long length, long modified) {
    return HexFormat.fromHexDigitsToLong(Ids.hash(path, length, modified), 0, 16);
  }

  private static Optional<String> plainPathOf(Found found) {
    return Optional.of(found.paths().get(0))
        .filter(path -> found.paths().size() == 1 && PLAIN_PATH.matcher(path).matches());
  }

  private static String extensionOf(String name) {
    return EXTENSION.matcher(Text.lower(name)).replaceFirst("$1");
  }

  /** Hadoop would read a zip's compressed bytes as lines of text. */
  private static void refuseIfZip(boolean isZip) {
    if (isZip) {
      throw HowdahException.invalid(
          "input",
          "a program cannot be given a zip. Make the dataset of the files in it, or give the program a select job of it.");
    }
  }

  /** Hadoop chooses a codec by suffix, so the copy gets the suffix of its actual compression. */
  private static void copy(Dataset dataset, InputStream original, FileSystem files, Path target)
      throws IOException {
    try (InputStream in = original) {
      byte[] buffer = new byte[BUFFER];
      int count = in.readNBytes(buffer, 0, BUFFER);
      String signature = HexFormat.of().formatHex(buffer, 0, Math.min(count, SIGNATURE_BYTES));
      refuseIfZip(Signature.ZIP.matches(signature) && dataset.format() != FileFormat.XLSX);
      Compression packing = Compression.of(signature);
      Path copy =
          packing == null || target.getName().endsWith(packing.suffix())
              ? target
              : target.suffix(packing.suffix());
      if (files.exists(copy)) {
        throw HowdahException.invalid(
            "input",
            "a program would get two of its files as %s, since one is packed and not named so. Rename that one."
                .formatted(Messages.fileName(copy.getName())));
      }
      try (OutputStream out = DurableFiles.create(files, copy)) {
        for (; count > 0; count = in.readNBytes(buffer, 0, BUFFER)) {
          Threads.stopIfInterrupted();
          out.write(buffer, 0, count);
        }
      }
    }
  }
}
