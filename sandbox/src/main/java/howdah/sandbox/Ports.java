package howdah.sandbox;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Finds free ports on loopback, and gives a name the same one throughout a run. */
final class Ports {
  private final Map<String, Integer> named = new HashMap<>();
  private final List<DatagramSocket> claims = new ArrayList<>();

  int of(String name) {
    Integer port = named.get(name);
    while (port == null) {
      // Below the range from which outgoing connections take theirs.
      int candidate = ThreadLocalRandom.current().nextInt(20_000, 32_000);
      if (claim(candidate) && isFree(candidate)) {
        port = candidate;
        named.put(name, port);
      }
    }
    return port;
  }

  String address(String name) {
    return "localhost:" + of(name);
  }

  /**
   * A port looks free until its daemon has started, and again while that is stopped. Holding the
   * UDP port of the same number keeps other sandboxes from choosing it meanwhile.
   */
  private boolean claim(int port) {
    try {
      return claims.add(new DatagramSocket(port, InetAddress.getLoopbackAddress()));
    } catch (IOException taken) {
      return false;
    }
  }

  static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
