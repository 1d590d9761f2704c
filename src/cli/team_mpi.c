/*
 * The team of kernscope-mpi, and the only file that knows of MPI. A message is its size and then
 * its bytes, in pieces that an int can count. MPI's default handler ends the job on any error.
 */
#include <mpi.h>

#include "cli/team.h"

enum { LEADER = 0, TAG = 0, PIECE_BYTES = 1 << 30 };

typedef void transfer_fn(void *bytes, int size, int peer);

static void broadcast_bytes(void *bytes, int size, int peer)
{
    MPI_Bcast(bytes, size, MPI_BYTE, peer, MPI_COMM_WORLD);
}

/* A synchronous send, so that helpers that run ahead cannot fill the leader's memory. */
static void send_bytes(void *bytes, int size, int peer)
{
    MPI_Ssend(bytes, size, MPI_BYTE, peer, TAG, MPI_COMM_WORLD);
}

static void receive_bytes(void *bytes, int size, int peer)
{
    MPI_Recv(bytes, size, MPI_BYTE, peer, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void transfer(struct ks_buf *message, transfer_fn *move, int peer)
{
    move(&message->count, sizeof message->count, peer);
    KS_RESERVE(*message, message->count + 1);
    for (size_t done = 0; done < message->count; done += PIECE_BYTES)
        move(message->at + done, (int)KS_MIN(message->count - done, PIECE_BYTES), peer);
}

static void broadcast_message(struct ks_buf *message)
{
    transfer(message, broadcast_bytes, LEADER);
}

static void send_message(struct ks_buf *message)
{
    transfer(message, send_bytes, LEADER);
}

static void receive_message(struct ks_buf *message, unsigned helper)
{
    transfer(message, receive_bytes, (int)helper);
}

struct ks_team ks_team_join(void)
{
    int threading;
    int index;
    int size;

    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) /* then only this thread may call MPI */
        setenv("KERNSCOPE_THREADS", "1", true);
    MPI_Comm_rank(MPI_COMM_WORLD, &index);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    return (struct ks_team){(unsigned)index, (unsigned)size, broadcast_message, send_message,
                            receive_message};
}

void ks_team_leave(void)
{
    MPI_Finalize();
}
