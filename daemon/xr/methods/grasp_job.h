/* The job of a call that reads or changes a grasp, since that is slow. */
#pragma once

#include "call.h"
#include "grasp_library.h"

struct grasp_job;

/* It writes the result, or fails. */
typedef bool grasp_work(struct grasp_job *job, struct failure *failure);

/* What a call has asked for. Each method fills in what it takes. */
struct grasp_request {
    const char *grasp; /* a name in the library; else there is a text */
    const char *text;
    const char *file; /* what errors call that text */
    const char *name;
    const char *skeleton;
    const char *bone;
    double amount;
    int step; /* -1 where not given */
    int step_count;
    enum rotation_set set;
    struct rotator rotator;
    int side;
    union value (*frames)[JOINT_COUNT]; /* the job takes them over */
    size_t frame_count;
    struct animated_hand *bones; /* the job takes them over too */
    bool saves;
    bool replaces;
};

struct grasp_job {
    struct call_job base;
    const struct store *store; /* NULL where the user's files do not apply */
    grasp_work *work;
    struct grasp_request request;
    struct grasp_library *library;
    const struct grasp_entry *entry; /* NULL for a text */
    struct grasp *grasp;
    struct problems problems; /* why there is no grasp */
};

/* Reads the parameters that say which grasp is meant. */
struct grasp_request grasp_request_read(struct parameters *parameters);

/* The call ends when the job does, which has copies of the texts. */
bool call_grasp_job(struct call *call, struct grasp_request request, grasp_work *work);

/* The rest is for the work. */

const struct grasp_library *grasp_job_library(struct grasp_job *job);

/* Gives the job a grasp of its own, or else problems. Fails only if there is nothing to read. */
bool grasp_job_read(struct grasp_job *job, struct failure *failure);

/* As above, but the problems fail it too, and so does a step that it lacks. */
bool grasp_job_require(struct grasp_job *job, struct failure *failure);

/* Saves the grasp under that name of the settings folder, or makes its text the result. */
bool grasp_job_deliver(struct grasp_job *job, const char *file, struct failure *failure);
