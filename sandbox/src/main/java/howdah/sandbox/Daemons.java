package howdah.sandbox;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.ha.HAServiceProtocol;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.hdfs.server.namenode.ha.BootstrapStandby;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Runs some of Hadoop's daemons in this JVM, and creates a file once they are ready. It exits when
 * its standard input closes, so it cannot outlive the sandbox.
 */
public final class Daemons {
  private final List<NameNode> nameNodes = new ArrayList<>();

  private Daemons() {}

  /** Takes the file's name, then the daemons'. */
  public static void main(String[] arguments) {
    try {
      DefaultMetricsSystem.setMiniClusterMode(true);
      Daemons daemons = new Daemons();
      for (String name : List.of(arguments).subList(1, arguments.length)) {
        daemons.start(name);
      }
      Files.writeString(Path.of(arguments[0]), "");
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Exception | LinkageError e) {
      e.printStackTrace(System.err);
      System.exit(1);
    }
    System.exit(0);
  }

  private void start(String name) throws Exception {
    switch (name) {
      case "namenode" ->
          startNameNode(new HdfsConfiguration(), DFSConfigKeys.DFS_NAMENODE_NAME_DIR_KEY, true);
      case "first", "second" -> startOfPair(name);
      case "datanode" -> {
        startDataNode();
        makeUsersFolder();
      }
      case "further-datanode" -> startDataNode();
      case "resourcemanager" -> startService(new ResourceManager());
      case "nodemanager" -> startService(new NodeManager());
      case "metastore" -> Metastore.start();
      case "history" -> startService(new JobHistoryServer());
      default -> throw new IllegalArgumentException(name);
    }
  }

  private NameNode startNameNode(Configuration configuration, String folderKey, boolean original)
      throws Exception {
    if (!Files.exists(
        Path.of(URI.create(configuration.get(folderKey)).getPath(), "current/VERSION"))) {
      if (original) {
        NameNode.format(new HdfsConfiguration(configuration));
      } else {
        BootstrapStandby.run(new String[] {"-force"}, new HdfsConfiguration(configuration));
      }
    }
    NameNode nameNode = NameNode.createNameNode(new String[0], configuration);
    nameNodes.add(nameNode);
    return nameNode;
  }

  /** The first is active while it runs. The second takes over when the first's port closes. */
  private void startOfPair(String name) throws Exception {
    Configuration configuration = new HdfsConfiguration();
    configuration.set(DFSConfigKeys.DFS_HA_NAMENODE_ID_KEY, name);
    int firstPort =
        configuration.getSocketAddr("dfs.namenode.rpc-address.sandbox.first", "", 0).getPort();
    boolean first = name.equals("first");
    NameNode nameNode =
        startNameNode(configuration, "dfs.namenode.name.dir.sandbox." + name, first);
    Callable<Boolean> activate =
        () -> {
          while (!first && !Ports.isFree(firstPort)) {
            Thread.sleep(200);
          }
          nameNode
              .getRpcServer()
              .transitionToActive(
                  new HAServiceProtocol.StateChangeRequestInfo(
                      HAServiceProtocol.RequestSource.REQUEST_BY_USER));
          return true;
        };
    Future<Boolean> active = Executors.newSingleThreadExecutor().submit(activate);
    if (first) {
      active.get();
    }
  }

  private void startDataNode() throws IOException, InterruptedException {
    DataNode dataNode = DataNode.createDataNode(new String[0], new HdfsConfiguration());
    while (!dataNode.isDatanodeFullyStarted()
        || nameNodes.stream()
            .anyMatch(
                node -> node.isInSafeMode() || node.getNamesystem().getNumLiveDataNodes() == 0)) {
      Thread.sleep(50);
    }
  }

  private static void makeUsersFolder() throws IOException {
    FileSystem hdfs = FileSystem.get(new HdfsConfiguration());
    org.apache.hadoop.fs.Path granted = new org.apache.hadoop.fs.Path(Sandbox.GRANTED_FOLDER);
    // As in /tmp, any user may make folders of their own in it.
    FileSystem.mkdirs(hdfs, granted, new FsPermission("1777"));
    org.apache.hadoop.fs.Path sample = granted.suffix("/apps/hits.jar");
    if (!hdfs.exists(sample)) {
      hdfs.copyFromLocalFile(
          new org.apache.hadoop.fs.Path(System.getProperty("howdah.sample")), sample);
    }
  }

  private static void startService(Service service) {
    service.init(new YarnConfiguration());
    service.start();
  }
}
