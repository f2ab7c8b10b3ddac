package io.tablewright.synapse.standin;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/** Reads one client's requests: the login, batches, calls of sp_executesql, and bulk loads. */
final class TdsConnection {
  private static final int BATCH = 1;
  private static final int CALL = 3;
  private static final int CANCEL = 6;
  private static final int BULK = 7;

  /** The version, and that encryption is required. */
  private static final byte[] GREETING = {
    0, 0, 11, 0, 6, 1, 0, 17, 0, 1, (byte) 0xFF, 13, 0, 0, 0, 0, 0, 3
  };

  private final StandIn server;
  private final Socket socket;
  private final SSLContext tls;

  TdsConnection(StandIn server, Socket socket, SSLContext tls) {
    this.server = server;
    this.socket = socket;
    this.tls = tls;
  }

  void serve() throws Exception {
    try (socket) {
      Packets packets = new Packets(socket);
      packets.read();
      packets.write(Packets.REPLY, GREETING);
      packets.encrypt(tls);
      try (Interpreter session = new Interpreter(server, logIn(packets))) {
        while (true) {
          try {
            Packets.Message request = packets.read();
            if (request.type() == CANCEL) {
              // The stalled statement ends, and then the cancellation is acknowledged.
              packets.write(Packets.REPLY, new Reply().done(Reply.ERROR, 0, 0).bytes());
            }
            packets.write(Packets.REPLY, answer(session, request).bytes());
          } catch (ServerError error) {
            if (error.number != ServerError.SILENCE) {
              packets.write(Packets.REPLY, new Reply().error(error).bytes());
            }
          }
        }
      } catch (ServerError refused) {
        packets.write(Packets.REPLY, new Reply().error(refused).bytes());
      } catch (RuntimeException bug) {
        bug.printStackTrace();
      }
    }
  }

  private Catalog logIn(Packets packets) throws Exception {
    ByteBuffer login = packets.read().body();
    String user = new String(field(login, 40), UTF_16LE);
    String database = new String(field(login, 68), UTF_16LE);
    byte[] password = field(login, 44);
    for (int i = 0; i < password.length; i++) {
      int swapped = (password[i] ^ 0xA5) & 0xFF;
      password[i] = (byte) (swapped << 4 | swapped >> 4);
    }
    server.receive("LOGIN " + database);
    if (!user.equals(StandIn.USER) || !new String(password, UTF_16LE).equals(StandIn.PASSWORD)) {
      throw new ServerError(18456, "Login failed for user '" + user + "'.");
    }
    if (server.database(database) == null) {
      throw new ServerError(4060, "Cannot open database \"" + database + "\".");
    }
    packets.write(Packets.REPLY, new Reply().loggedIn(database).bytes());
    return server.database(database);
  }

  private static byte[] field(ByteBuffer login, int at) {
    int from = login.getShort(at);
    return Arrays.copyOfRange(login.array(), from, from + 2 * login.getShort(at + 2));
  }

  private Reply answer(Interpreter session, Packets.Message request) throws Exception {
    ByteBuffer in = request.body();
    if (request.type() == BATCH || request.type() == CALL) {
      in.position(in.getInt(0));
    }
    return switch (request.type()) {
      case BATCH -> session.run(new String(take(in, in.remaining()), UTF_16LE), List.of());
      case CALL -> call(session, in);
      case BULK -> session.load(bulkRows(in));
      default -> new Reply().done(Reply.CANCELLED, 0, 0);
    };
  }

  /** The arguments are the statement, the declarations of its parameters, and their values. */
  private Reply call(Interpreter session, ByteBuffer in) throws Exception {
    take(in, 6);
    List<Object> arguments = new ArrayList<>();
    while (in.hasRemaining()) {
      take(in, 2 * in.get() + 1);
      arguments.add(reader(in).get());
    }
    return session.run((String) arguments.get(0), arguments.subList(2, arguments.size()));
  }

  private static List<List<Object>> bulkRows(ByteBuffer in) {
    in.get();
    List<Supplier<Object>> columns = new ArrayList<>();
    for (int count = in.getShort(); count > 0; count--) {
      take(in, 6);
      columns.add(reader(in));
      take(in, 2 * in.get());
    }
    List<List<Object>> rows = new ArrayList<>();
    while (in.get() == (byte) 0xD1) {
      rows.add(columns.stream().map(Supplier::get).toList());
    }
    return rows;
  }

  /** Reads a type, and returns what reads a value of it. */
  private static Supplier<Object> reader(ByteBuffer in) {
    int type = in.get() & 0xFF;
    if (type == 0xE7 || type == 0xA5) {
      boolean chunked = in.getShort() == -1;
      take(in, type == 0xE7 ? 5 : 0);
      return () -> {
        byte[] bytes = chunked ? chunks(in) : sized(in);
        return bytes == null || type == 0xA5 ? bytes : new String(bytes, UTF_16LE);
      };
    }
    in.get();
    Supplier<Object> fixed =
        switch (type) {
          case 0x26 -> in::getLong;
          case 0x6D -> in::getDouble;
          case 0x68 -> () -> in.get() != 0;
          default -> throw new ServerError(4816, "Invalid column type from bcp client: " + type);
        };
    return () -> in.get() == 0 ? null : fixed.get();
  }

  private static byte[] sized(ByteBuffer in) {
    int length = in.getShort();
    return length == -1 ? null : take(in, length);
  }

  private static byte[] chunks(ByteBuffer in) {
    if (in.getLong() == -1) {
      return null;
    }
    var all = new ByteArrayOutputStream();
    for (int length = in.getInt(); length > 0; length = in.getInt()) {
      all.writeBytes(take(in, length));
    }
    return all.toByteArray();
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
