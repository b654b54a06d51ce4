package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.hadoop.Hdfs;
import howdah.task.DurableFiles;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;

/**
 * The two jars that tasks run, which the service carries. Both have all of Howdah's job code. The
 * larger also has the libraries of other formats, and only the stages that need those are sent it.
 */
@Singleton
public class JobJar {
  public static final String PLAIN = "howdah-job.jar";
  static final String WITH_FORMATS = "howdah-formats.jar";

  private final String plainHash = hashOf(PLAIN);
  private final String hash = hashOf(WITH_FORMATS);
  private final Hdfs hdfs;

  JobJar(Hdfs hdfs) {
    this.hdfs = hdfs;
  }

  static InputStream open(String name) {
    return requireNonNull(JobJar.class.getResourceAsStream("/jars/" + name), name);
  }

  private static String hashOf(String name) {
    try (InputStream in = open(name)) {
      return DigestUtils.sha256Hex(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It names this release's job code. */
  public String hash() {
    return hash;
  }

  /** Puts a jar in HDFS if no replica has yet. It arrives whole, by a rename from the folder. */
  Path inHdfs(boolean withFormats, Path scratchFolder) {
    Path jar = hdfs.path(Hdfs.JARS + "/" + (withFormats ? hash : plainHash) + ".jar");
    return hdfs.call(
        files -> {
          if (!files.exists(jar)) {
            Path draft = new Path(scratchFolder, jar.getName());
            try (InputStream in = open(withFormats ? WITH_FORMATS : PLAIN);
                OutputStream out = DurableFiles.create(files, draft)) {
              in.transferTo(out);
            }

            files.mkdirs(jar.getParent(), Hdfs.PRIVATE);
            if (!files.rename(draft, jar) && !files.exists(jar)) {
              throw new IOException("Could not put the job jar at " + jar);
            }
          }
          return jar;
        });
  }
}
