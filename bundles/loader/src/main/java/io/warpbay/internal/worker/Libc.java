package io.warpbay.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.WarpbayException;
import io.warpbay.internal.linker.NativeFunctions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;

/** What Java lacks for passing memory between processes, from the C library of 64-bit Linux. */
public record Libc(NativeFunctions functions) {
    private static final int AF_UNIX = 1;
    private static final int SOCK_SEQPACKET = 5;
    private static final int SOCK_NONBLOCK = 0x800;
    private static final int SOCK_CLOEXEC = 0x80000;
    private static final int SOL_SOCKET = 1;
    private static final int SCM_RIGHTS = 1;
    private static final int MSG_DONTWAIT = 0x40;
    private static final int MSG_NOSIGNAL = 0x4000;
    private static final int MSG_CMSG_CLOEXEC = 0x40000000;
    private static final int MFD_CLOEXEC = 1;
    private static final int FALLOC_PUNCH_HOLE = 3;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED = 1;
    private static final long MAP_FAILED = -1;

    // One buffer holds a msghdr, its iovec, the one byte of data, and the cmsghdr with a descriptor.
    private static final int IOVEC = 56;
    private static final int DATA = 72;
    private static final int CONTROL = 80;
    private static final int DESCRIPTOR = 96;
    private static final int END = 104;

    /** Maps a descriptor's memory, at an address if that is free, and returns where. */
    public long map(long wanted, long bytes, int descriptor) {
        long address = functions.size("mmap", wanted, bytes, PROT_READ_WRITE, MAP_SHARED, descriptor, 0L);
        check("mmap", address == MAP_FAILED ? -1 : 0);
        return address;
    }

    /** Ends a mapping. */
    public void unmap(long address, long bytes) {
        functions.call("munmap", address, bytes);
    }

    /** Closes a descriptor. */
    public void close(int descriptor) {
        functions.call("close", descriptor);
    }

    /** Returns a descriptor of zeroed memory that has no name in any file system. */
    int createMemory(long bytes) {
        int descriptor =
                check("memfd_create", functions.call("memfd_create", "warpbay\0".getBytes(UTF_8), MFD_CLOEXEC));
        if (functions.call("ftruncate", descriptor, bytes) < 0) {
            close(descriptor);
            check("ftruncate", -1);
        }
        return descriptor;
    }

    /** Gives such memory back, though it may still be mapped. */
    void discard(int descriptor, long bytes) {
        functions.call("fallocate", descriptor, FALLOC_PUNCH_HOLE, 0L, bytes);
    }

    /** Listens under an abstract name, which is no file. */
    int listen(String name) {
        int socket =
                check("socket", functions.call("socket", AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        byte[] address = addressOf(name);
        if (functions.call("bind", socket, address, address.length) < 0 || functions.call("listen", socket, 16) < 0) {
            close(socket);
            check("bind", -1);
        }
        return socket;
    }

    /** Connects to such a name, and sends a secret. */
    int connect(String name, String secret) {
        int socket = check("socket", functions.call("socket", AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
        byte[] address = addressOf(name);
        byte[] text = secret.getBytes(UTF_8);
        check("connect", functions.call("connect", socket, address, address.length));
        check("send", functions.size("send", socket, text, (long) text.length, MSG_NOSIGNAL));
        return socket;
    }

    /** Returns the waiting connection that has sent a secret. Any user can connect to a name, so others are closed. */
    int accept(int listener, String secret) {
        byte[] expected = secret.getBytes(UTF_8);
        while (true) {
            int socket = check("accept", functions.call("accept4", listener, 0L, 0L, SOCK_CLOEXEC));
            byte[] text = new byte[expected.length];
            functions.size("recv", socket, text, (long) text.length, MSG_DONTWAIT);
            if (MessageDigest.isEqual(text, expected)) {
                return socket;
            }
            close(socket);
        }
    }

    /** Sends a copy of a descriptor. */
    void send(int socket, int descriptor) {
        ByteBuffer message = newMessage()
                .putLong(CONTROL, DESCRIPTOR + Integer.BYTES - CONTROL)
                .putInt(CONTROL + 8, SOL_SOCKET)
                .putInt(CONTROL + 12, SCM_RIGHTS)
                .putInt(DESCRIPTOR, descriptor);
        check("sendmsg", functions.size("sendmsg", socket, message, MSG_NOSIGNAL | MSG_DONTWAIT));
    }

    /** Returns a descriptor that has been sent, or if it {@code waits}, that will be. */
    int receive(int socket, boolean waits) {
        ByteBuffer message = newMessage().putInt(DESCRIPTOR, -1);
        check("recvmsg", functions.size("recvmsg", socket, message, MSG_CMSG_CLOEXEC | (waits ? 0 : MSG_DONTWAIT)));
        return check("recvmsg", message.getInt(DESCRIPTOR));
    }

    private ByteBuffer newMessage() {
        ByteBuffer message = ByteBuffer.allocateDirect(END).order(ByteOrder.nativeOrder());
        // Java does not tell a buffer's address, but memset returns it.
        long start = functions.size("memset", message, 0, 0L);
        return message.putLong(16, start + IOVEC)
                .putLong(24, 1)
                .putLong(32, start + CONTROL)
                .putLong(40, END - CONTROL)
                .putLong(IOVEC, start + DATA)
                .putLong(IOVEC + 8, 1);
    }

    private static byte[] addressOf(String name) {
        return ByteBuffer.allocate(3 + name.length())
                .order(ByteOrder.nativeOrder())
                .putShort((short) AF_UNIX)
                .put((byte) 0)
                .put(name.getBytes(UTF_8))
                .array();
    }

    private static int check(String call, long result) {
        if (result < 0) {
            throw new WarpbayException("The system's " + call
                    + " has failed, which the worker process needs. Check the limits on open files and on memory.");
        }
        return (int) result;
    }
}
