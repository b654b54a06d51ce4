package howdah.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.programs.CountLines;
import howdah.programs.LeavesAChild;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** The programs of {@code howdah.programs}, as one jar in a user's folder. */
public record Programs(UserFolder folder) {
  public Programs {
    try (JarOutputStream jar = new JarOutputStream(folder.hdfs.create(folder.at("programs.jar")));
        Stream<Path> classes =
            Files.list(
                Path.of(CountLines.class.getResource("CountLines.class").getPath()).getParent())) {
      for (Path file : classes.sorted().toList()) {
        jar.putNextEntry(new JarEntry("howdah/programs/" + file.getFileName()));
        Files.copy(file, jar);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs the sample program as it is, with a container for each task, and checks its rows. */
  public static JsonNode runTheSample(Client api) throws IOException {
    api.put("job-types/hits", Files.readString(Path.of("samples/hits.yaml"))).expect(200, 201);
    JsonNode job =
        api.submit(
            "hits",
            api.text(Files.readString(Path.of("samples/access.log"))),
            "auto",
            "{status: 404}");
    assertThat(api.lines(job)).containsExactly("/timbre,1");
    return api.refresh(job);
  }

  /** Its jobs run within their masters, which is quickest, and are not tried again. */
  public ObjectNode definition(Class<?> main) {
    return Client.parse(
            """
            {program: {jar: '%s/programs.jar', mainClass: '%s', arguments: ['{input}', '{output}'], columns: ['line:string', 'count:integer'],
                       properties: {'mapreduce.job.ubertask.enable': true, 'mapreduce.map.maxattempts': 1}}}"""
                .formatted(folder.path, main.getName()))
        .deepCopy();
  }

  /** Gives the name of a new type. */
  public String define(Client api, Class<?> main) {
    return api.define(definition(main));
  }

  /** A type whose job runs until {@link #openGate}. */
  public String defineGated(Client api) {
    ObjectNode definition = definition(CountLines.class);
    definition.withObject("/program/properties").put("gate", folder.path + "/gate");
    return api.define(definition);
  }

  /** As {@link #defineGated}, with a driver that leaves a process behind. */
  public String defineLeavingAChild(Client api) {
    ObjectNode definition = definition(LeavesAChild.class);
    definition
        .withObject("/program/properties")
        .put("gate", folder.path + "/gate")
        .put("child", folder.path + "/child");
    return api.define(definition);
  }

  /** The processes that such drivers have left. */
  public List<ProcessHandle> children() {
    return ProcessHandle.allProcesses()
        .filter(each -> Shell.runs(each, folder.path + "/child"))
        .toList();
  }

  public void openGate() throws IOException {
    folder.put("gate", "");
  }
}
