package howdah.task.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerTest {
  @Test
  void aWorkerThatCannotGoOnSaysWhyAndExits(@TempDir Path folder)
      throws IOException, InterruptedException {
    Process worker =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Worker.class.getName(),
                folder.toString())
            .start();

    try (ObjectOutputStream requests = new ObjectOutputStream(worker.getOutputStream())) {
      requests.writeObject(Map.of("a setting that is not text", 1));
      requests.flush();

      assertThat(worker.waitFor(1, TimeUnit.MINUTES)).as("it has exited").isTrue();
      assertThat(worker.getErrorStream()).asString(UTF_8).contains("ClassCastException");
    }
  }
}
