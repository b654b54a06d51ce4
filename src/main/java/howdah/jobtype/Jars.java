package howdah.jobtype;

import howdah.engine.value.Bytes;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.jobtype.defined.Definition;
import howdah.program.ProgramJar;
import howdah.storage.Storages;
import howdah.task.DurableFiles;
import howdah.task.driver.Launch;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.input.TaggedInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Copies a program's jar into Howdah's storage, so later changes to the file affect no type. */
@Singleton
class Jars {
  private static final String FIELD = "program.jar";
  private static final long LARGEST = 1L << 30;
  private static final int LONGEST_MANIFEST = 1 << 20;

  /** A class file's version is its Java's release plus this. */
  private static final int CLASS_VERSION_OFFSET = 44;

  private final Hdfs hdfs;
  private final Grants grants;
  private final Storages storages;

  Jars(Hdfs hdfs, Grants grants, Storages storages) {
    this.hdfs = hdfs;
    this.grants = grants;
    this.storages = storages;
  }

  /** Copies and checks the jar. {@code storage} is the id of a recorded, empty storage. */
  ProgramJar copy(String owner, Definition definition, String storage) {
    String path = grants.allowed(owner, Grants.Access.READ, FIELD, definition.jar().orElseThrow());
    Path copy = storages.file(storage, Launch.JAR);
    MessageDigest digest = DigestUtils.getSha256Digest();
    long bytes =
        hdfs.callAt(
            path,
            files -> {
              try (InputStream in = open(files, path);
                  OutputStream out = DurableFiles.create(files, copy)) {
                return new DigestInputStream(in, digest).transferTo(out);
              }
            });
    String mainClass =
        definition.mainClass().orElseGet(() -> mainClassOf(copy)).strip().replace('/', '.');
    checkClass(copy, mainClass);
    return new ProgramJar(storage, bytes, Ids.hex(digest), mainClass);
  }

  private static InputStream open(FileSystem files, String path) throws IOException {
    try {
      if (files.getFileStatus(new Path(path)).getLen() > LARGEST) {
        throw HowdahException.overLimit(
            FIELD, "it is over the limit of " + Messages.size(LARGEST) + ".");
      }
      return files.open(new Path(path));
    } catch (FileNotFoundException e) {
      throw HowdahException.invalid(
          FIELD, "there is no file " + Messages.fileName(path) + " in HDFS.");
    }
  }

  private String mainClassOf(Path jar) {
    return find(
            jar,
            JarFile.MANIFEST_NAME::equalsIgnoreCase,
            (name, in) -> new Manifest(new ByteArrayInputStream(in.readNBytes(LONGEST_MANIFEST))))
        .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
        .orElseThrow(
            () ->
                HowdahException.invalid(
                    "program.mainClass",
                    "it is required, since the jar names no main class of its own."));
  }

  private void checkClass(Path jar, String className) {
    String file = className.replace('.', '/') + ".class";
    Optional<byte[]> header =
        find(
            jar,
            name -> name.equals(file) || name.equals("classes/" + file),
            (name, in) -> in.readNBytes(Long.BYTES));
    // A class that is not in the jar itself may be in one of the jars that it carries.
    if (header.isEmpty()
        && find(jar, name -> name.matches("lib/.*\\.jar"), (name, in) -> name).isEmpty()) {
      throw HowdahException.invalid(
          "program.mainClass", "the jar has no class " + Messages.quote(className) + ".");
    }
    int release =
        header
            .filter(bytes -> bytes.length == Long.BYTES)
            .map(bytes -> (int) Bytes.readFixed(bytes, 6, 2) - CLASS_VERSION_OFFSET)
            .orElse(0);
    if (release > Runtime.version().feature()) {
      throw HowdahException.invalid(
          FIELD,
          "it is built for Java "
              + release
              + ", and drivers run on Java "
              + Runtime.version().feature()
              + ".");
    }
  }

  /** Reads the first entry whose name passes the test. */
  private <T> Optional<T> find(
      Path jar, Predicate<String> test, IOBiFunction<String, InputStream, T> reader) {
    return hdfs.call(
        files -> {
          TaggedInputStream stored = new TaggedInputStream(files.open(jar));
          try (ZipArchiveInputStream entries =
              new ZipArchiveInputStream(new BufferedInputStream(stored), "UTF-8", true, true)) {
            ZipArchiveEntry entry = entries.getNextEntry();
            if (entry == null) {
              throw notAJar();
            }
            while (entry != null && !test.test(entry.getName())) {
              entry = entries.getNextEntry();
            }
            return entry == null
                ? Optional.empty()
                : Optional.of(reader.apply(entry.getName(), entries));
          } catch (IOException e) {
            stored.throwIfCauseOf(e);
            throw notAJar();
          }
        });
  }

  private static HowdahException notAJar() {
    return HowdahException.invalid(FIELD, "the file is not a jar, or is damaged.");
  }
}
