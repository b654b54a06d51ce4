package howdah.run;

import static java.util.Objects.requireNonNull;

import howdah.hadoop.Hdfs;
import howdah.task.DurableFiles;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;

/** The jar that tasks run, which the service carries: Howdah's job code, with its libraries. */
@Singleton
public class JobJar {
  static final String NAME = "howdah-job.jar";

  private final String hash;
  private final Hdfs hdfs;

  JobJar(Hdfs hdfs) throws IOException {
    this.hdfs = hdfs;
    try (InputStream in = open(NAME)) {
      hash = DigestUtils.sha256Hex(in);
    }
  }

  /** Opens any of the jars that the service carries. */
  static InputStream open(String name) {
    return requireNonNull(JobJar.class.getResourceAsStream("/jars/" + name), name);
  }

  /** Identifies this release's job code. */
  public String hash() {
    return hash;
  }

  /** Puts the jar in HDFS if it is missing, by an atomic rename from {@code scratchFolder}. */
  Path inHdfs(Path scratchFolder) {
    Path jar = hdfs.path(Hdfs.JARS + "/" + hash + ".jar");
    return hdfs.call(
        files -> {
          if (!files.exists(jar)) {
            Path copy = new Path(scratchFolder, jar.getName());
            try (InputStream in = open(NAME);
                OutputStream out = DurableFiles.create(files, copy)) {
              in.transferTo(out);
            }
            files.mkdirs(jar.getParent(), Hdfs.PRIVATE);
            if (!files.rename(copy, jar) && !files.exists(jar)) {
              throw new IOException("Could not put the job jar at " + jar);
            }
          }
          return jar;
        });
  }
}
