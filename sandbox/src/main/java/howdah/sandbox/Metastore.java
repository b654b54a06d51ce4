package howdah.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** Hive's metastore as a part of the sandbox. It keeps its own tables in an embedded Derby. */
final class Metastore {
  private Metastore() {}

  static Part part(Options options, int port) throws IOException {
    Path folder = Files.createDirectories(options.folder().resolve("metastore"));
    Map<String, Object> site = new TreeMap<>();
    site.put("metastore.thrift.bind.host", "localhost");
    site.put("metastore.thrift.port", port);
    site.put("metastore.warehouse.dir", Sandbox.GRANTED_FOLDER + "/warehouse");
    site.put(
        "javax.jdo.option.ConnectionURL", "jdbc:derby:" + folder.resolve("derby") + ";create=true");
    site.put("datanucleus.schema.autoCreateAll", true);
    site.put("metastore.schema.verification", false);
    // The defaults of these two name classes of Hive's query engine, which is not here.
    site.put(
        "metastore.expression.proxy",
        "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy");
    site.put(
        "metastore.task.threads.always",
        "org.apache.hadoop.hive.metastore.events.EventCleanerTask");
    // Hive 4 would turn every managed table into an external one.
    site.put("metastore.metadata.transformer.class", " ");
    if (options.kerberos()) {
      site.put("metastore.sasl.enabled", true);
      site.put("metastore.kerberos.principal", Kdc.DAEMON_PRINCIPAL);
      site.put("metastore.kerberos.keytab.file", Kdc.daemonKeytab(options));
    }
    SiteFiles.write(folder.resolve("metastore-site.xml"), site);
    return Hadoop.part(
        "metastore",
        options,
        List.of(
            folder.toString(),
            options.configuration().toString(),
            System.getProperty("howdah.hive") + "/lib/*"),
        "metastore");
  }

  /** Starts it in this JVM, whose class path has it. */
  static void start() throws InterruptedException {
    Configuration site = new Configuration(false);
    site.addResource("metastore-site.xml");
    Thread server =
        new Thread(
            () -> {
              try {
                Class.forName("org.apache.hadoop.hive.metastore.HiveMetaStore")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]);
              } catch (ReflectiveOperationException e) {
                e.printStackTrace(System.err);
                System.exit(1);
              }
            });
    server.start();
    while (!listens(site.getInt("metastore.thrift.port", 0))) {
      Thread.sleep(100);
    }
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }
}
