package io.tablewright.synapse.standin;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** TDS's framing of messages, and the TLS whose handshake travels inside it. */
final class Packets {
  static final int REPLY = 4;
  static final int SIZE = 4096;

  private static final int PRELOGIN = 18;
  private static final int HEADER = 8;

  private final Socket socket;
  private InputStream in;
  private OutputStream out;

  record Message(int type, ByteBuffer body) {}

  Packets(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = socket.getInputStream();
    out = socket.getOutputStream();
  }

  Message read() throws IOException {
    var data = new DataInputStream(in);
    var body = new ByteArrayOutputStream();
    ByteBuffer header = ByteBuffer.allocate(HEADER);
    do {
      data.readFully(header.array());
      body.write(data.readNBytes(header.getShort(2) - HEADER));
    } while ((header.get(1) & 1) == 0);
    return new Message(
        header.get(0), ByteBuffer.wrap(body.toByteArray()).order(ByteOrder.LITTLE_ENDIAN));
  }

  void write(int type, byte[] body) throws IOException {
    for (int from = 0; from < body.length; from += SIZE - HEADER) {
      int length = Math.min(SIZE - HEADER, body.length - from);
      ByteBuffer packet = ByteBuffer.allocate(HEADER + length);
      packet.put((byte) type).put((byte) (from + length == body.length ? 1 : 0));
      packet.putShort((short) (HEADER + length)).putInt(0).put(body, from, length);
      out.write(packet.array());
    }
    out.flush();
  }

  void encrypt(SSLContext tls) throws IOException {
    var tunnel = new Tunnel();
    var secure = (SSLSocket) tls.getSocketFactory().createSocket(tunnel, "127.0.0.1", 0, true);
    secure.setUseClientMode(false);
    secure.setEnabledProtocols(new String[] {"TLSv1.2"});
    secure.startHandshake();
    tunnel.sendFlight();
    tunnel.shakesHands = false;
    in = secure.getInputStream();
    out = secure.getOutputStream();
  }

  private final class Tunnel extends Socket {
    private final ByteArrayOutputStream flight = new ByteArrayOutputStream();
    private InputStream received = InputStream.nullInputStream();
    private boolean shakesHands = true;

    void sendFlight() throws IOException {
      Packets.this.write(PRELOGIN, flight.toByteArray());
      flight.reset();
    }

    @Override
    public boolean isConnected() {
      return true;
    }

    @Override
    public InputStream getInputStream() {
      return new InputStream() {
        @Override
        public int read() throws IOException {
          return source().read();
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
          return source().read(bytes, from, length);
        }
      };
    }

    private InputStream source() throws IOException {
      if (shakesHands && received.available() == 0) {
        sendFlight();
        received = new ByteArrayInputStream(Packets.this.read().body().array());
      }
      return shakesHands ? received : socket.getInputStream();
    }

    @Override
    public OutputStream getOutputStream() {
      return new OutputStream() {
        @Override
        public void write(int b) throws IOException {
          write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
          (shakesHands ? flight : socket.getOutputStream()).write(bytes, from, length);
        }
      };
    }
  }
}
