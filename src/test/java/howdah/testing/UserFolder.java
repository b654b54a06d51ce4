package howdah.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A new folder in the one that the sandbox's first owner is granted, as Hadoop's users see it. */
public final class UserFolder implements AutoCloseable {
  public final FileSystem hdfs;
  public final String path;

  public UserFolder(Sandbox sandbox) {
    try {
      hdfs = sandbox.hdfs();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    path = sandbox.environment().get("HDFS_FOLDER") + "/" + UUID.randomUUID();
  }

  public Path at(String name) {
    return new Path(path + "/" + name);
  }

  public UserFolder put(String name, byte[] content) throws IOException {
    try (OutputStream out = hdfs.create(at(name))) {
      out.write(content);
    }
    return this;
  }

  public UserFolder put(String name, String content) throws IOException {
    return put(name, content.getBytes(UTF_8));
  }

  /** The names in a folder of it, hidden ones too. */
  public List<String> list(String name) throws IOException {
    return Stream.of(hdfs.listStatus(at(name)))
        .map(file -> file.getPath().getName())
        .sorted()
        .toList();
  }

  /** The answer to making a dataset of a path in it, with more options after an ampersand. */
  public Client.Reply request(Client client, String below, String options) {
    return client.send("POST", "datasets?path=" + Client.encode(path + below) + options);
  }

  public JsonNode dataset(Client client, String below, String options) {
    return client.whenRead(request(client, below, options));
  }

  @Override
  public void close() throws IOException {
    hdfs.close();
  }
}
