package howdah.task;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A host that discards counters and progress. */
public final class IdleHost implements Host {
  private final Configuration configuration;

  public IdleHost(Configuration configuration) {
    this.configuration = configuration;
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public File newFile() throws IOException {
    return File.createTempFile("spill", "");
  }

  @Override
  public Path temporaryPathOf(Path part) {
    throw new UnsupportedOperationException("It writes no part");
  }

  @Override
  public void count(String group, String name, long amount) {}

  @Override
  public void report(float progress) {}
}
