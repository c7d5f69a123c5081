/* An OpenXR session that draws with Vulkan: white dots on black, the same for both eyes. */
#pragma once

#define XR_USE_GRAPHICS_API_VULKAN
#define XR_USE_TIMESPEC
#include <time.h>
#include <vulkan/vulkan.h>

#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

/* Ends the program for a failure of either API. */
#define MUST(call) must(call, #call)
void must(int result, const char *call);

struct screen {
    XrInstance instance;
    XrSession session;
    XrSpace stage;
    XrSwapchain swapchain;
    XrSwapchainImageVulkanKHR images[8];
    VkDevice device;
    VkQueue queue;
    VkCommandBuffer commands;
    VkBuffer buffer;
    uint32_t *pixels; /* of the buffer */
};

/* The session has yet to begin. */
void screen_open(struct screen *screen);

/* Ends a frame that has begun. The picture is a pane that shows the stage's X and Y. */
void screen_show(struct screen *screen, XrTime display_time, const XrVector2f *dots, size_t count);
