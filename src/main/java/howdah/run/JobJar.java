package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.hadoop.Hdfs;
import howdah.mapreduce.task.DurableFiles;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.fs.Path;

/** The jar that tasks run, which the service carries. Its hash names this release's job code. */
@Singleton
public class JobJar {
  private final byte[] bytes = carried("howdah-job.jar");
  private final String hash = Ids.hash((Object) bytes);
  private final Hdfs hdfs;

  JobJar(Hdfs hdfs) {
    this.hdfs = hdfs;
  }

  static byte[] carried(String name) {
    try (InputStream in = requireNonNull(JobJar.class.getResourceAsStream("/jars/" + name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String hash() {
    return hash;
  }

  byte[] bytes() {
    return bytes.clone();
  }

  /** Puts the jar in HDFS if no replica has yet. It arrives whole, by a rename from the folder. */
  Path inHdfs(Path scratchFolder) {
    Path jar = hdfs.path("jars/" + hash + ".jar");
    return hdfs.call(
        files -> {
          if (!files.exists(jar)) {
            Path draft = new Path(scratchFolder, jar.getName());
            try (OutputStream out = DurableFiles.create(files, draft)) {
              out.write(bytes);
            }
            files.mkdirs(jar.getParent());
            if (!files.rename(draft, jar) && !files.exists(jar)) {
              throw new IOException("Could not put the job jar at " + jar);
            }
          }
          return jar;
        });
  }
}
