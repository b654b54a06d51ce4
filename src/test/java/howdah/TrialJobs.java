package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.testing.Client;
import howdah.testing.OrcFiles;
import howdah.testing.Packed;
import howdah.testing.Programs;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import org.apache.orc.CompressionKind;

/** The jobs that show whether Howdah works on a kind of cluster. */
public final class TrialJobs {
  private TrialJobs() {}

  public static JsonNode countWords(Client api, String engine) {
    JsonNode job = api.succeed(api.submit("word-count", api.text("b a b\n"), engine, "{}"));
    assertThat(api.lines(job)).containsExactly("b,2", "a,1");
    return job;
  }

  /** Also runs tasks in containers of their own, which small jobs do not. */
  public static void countWordsInEveryWay(Sandbox sandbox) throws IOException {
    countWords(sandbox.client(), "local");
    countWords(sandbox.client(), "yarn");
    Programs.runTheSample(sandbox.client());
    try (Replica split =
        new Replica(
                sandbox,
                "split",
                "HOWDAH_TASKS_SPLIT=1M",
                "HOWDAH_LOCAL_CONVERSION=80K",
                "HOWDAH_LOCAL_WORKERS=0")
            .ready()) {
      useOtherFormats(sandbox, split.client());
      assertThat(
              countWords(split.client(), "yarn")
                  .at("/counters/JobCounter/TOTAL_LAUNCHED_UBERTASKS")
                  .asInt())
          .isZero();
    }
  }

  /** Tasks do each of these here, with the libraries of the second jar beside the cluster's own. */
  private static void useOtherFormats(Sandbox sandbox, Client api) throws IOException {
    JsonNode json = api.whenRead(api.upload("name=a.jsonl.gz", Packed.gzip("{\"n\":99}\n", 1000)));
    JsonNode orc = api.whenRead(api.upload("", OrcFiles.numbers(1, CompressionKind.ZSTD)));
    String folder = sandbox.environment().get("HDFS_FOLDER") + "/joined";
    ObjectNode request =
        Client.request(
            "join", json, "yarn", "{with: '" + Client.id(orc) + "', on: ['n'], limit: 1}");
    request.putObject("output").put("path", folder);

    api.succeed(api.submit(request));

    JsonNode published =
        sandbox.client().whenRead(sandbox.client().send("POST", "datasets?path=" + folder));
    assertThat(sandbox.client().lines(sandbox.client().submit("select", published, "yarn", "{}")))
        .containsExactly("99,v99");
  }
}
