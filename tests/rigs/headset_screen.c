#include "headset_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 64, /* pixels each way */
    BYTES = SIZE * SIZE * 4,
};

static const float PANE = 4; /* metres each way */

void must(int result, const char *call)
{
    if (result >= 0)
        return;
    printf("%s: %d\n", call, result);
    exit(EXIT_FAILURE);
}

static PFN_xrVoidFunction find_function(const struct screen *screen, const char *name)
{
    PFN_xrVoidFunction function;
    MUST(xrGetInstanceProcAddr(screen->instance, name, &function));
    return function;
}

#define CALL(screen, name, ...)                                                                    \
    MUST(((PFN_##name)find_function(screen, #name))((screen)->instance, __VA_ARGS__))

static XrGraphicsBindingVulkanKHR open_vulkan(const struct screen *screen, XrSystemId system)
{
    XrGraphicsBindingVulkanKHR vulkan = {.type = XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR};
    XrGraphicsRequirementsVulkanKHR needs = {.type = XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR};
    CALL(screen, xrGetVulkanGraphicsRequirements2KHR, system, &needs);

    VkResult result;
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
    XrVulkanInstanceCreateInfoKHR instance_info = {
        .type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
        .systemId = system,
        .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
        .vulkanCreateInfo = &instance,
    };
    CALL(screen, xrCreateVulkanInstanceKHR, &instance_info, &vulkan.instance, &result);
    MUST(result);

    XrVulkanGraphicsDeviceGetInfoKHR choice = {XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, NULL,
                                               system, vulkan.instance};
    CALL(screen, xrGetVulkanGraphicsDevice2KHR, &choice, &vulkan.physicalDevice);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = (float[]){1}};
    VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue};
    XrVulkanDeviceCreateInfoKHR device_info = {
        .type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
        .systemId = system,
        .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
        .vulkanPhysicalDevice = vulkan.physicalDevice,
        .vulkanCreateInfo = &device,
    };
    CALL(screen, xrCreateVulkanDeviceKHR, &device_info, &vulkan.device, &result);
    MUST(result);
    return vulkan;
}

/* The rig's lavapipe has one family of queues and one type of memory, which serve for all. */
static void make_canvas(struct screen *screen)
{
    VkDevice device = screen->device;
    vkGetDeviceQueue(device, 0, 0, &screen->queue);
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandBufferCount = 1};
    MUST(vkCreateCommandPool(device, &pool, NULL, &commands.commandPool));
    MUST(vkAllocateCommandBuffers(device, &commands, &screen->commands));

    VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                 .size = BYTES,
                                 .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = BYTES};
    VkDeviceMemory memory;
    MUST(vkCreateBuffer(device, &buffer, NULL, &screen->buffer));
    MUST(vkAllocateMemory(device, &allocation, NULL, &memory));
    MUST(vkBindBufferMemory(device, screen->buffer, memory, 0));
    MUST(vkMapMemory(device, memory, 0, BYTES, 0, (void **)&screen->pixels));
}

static void make_swapchain(struct screen *screen)
{
    XrSwapchainCreateInfo info = {
        .type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
        .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT,
        .format = VK_FORMAT_R8G8B8A8_SRGB,
        .sampleCount = 1,
        .width = SIZE,
        .height = SIZE,
        .faceCount = 1,
        .arraySize = 1,
        .mipCount = 1,
    };
    MUST(xrCreateSwapchain(screen->session, &info, &screen->swapchain));
    uint32_t count = sizeof screen->images / sizeof *screen->images;
    for (size_t i = 0; i < count; i++)
        screen->images[i].type = XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR;
    MUST(xrEnumerateSwapchainImages(screen->swapchain, count, &count,
                                    (XrSwapchainImageBaseHeader *)screen->images));
}

void screen_open(struct screen *screen)
{
    const char *extensions[] = {XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME,
                                XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME};
    XrInstanceCreateInfo instance = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "Game", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = 2,
        .enabledExtensionNames = extensions,
    };
    XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, NULL, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo session = {.type = XR_TYPE_SESSION_CREATE_INFO};
    MUST(xrCreateInstance(&instance, &screen->instance));
    MUST(xrGetSystem(screen->instance, &system, &session.systemId));
    XrGraphicsBindingVulkanKHR vulkan = open_vulkan(screen, session.systemId);
    screen->device = vulkan.device;
    session.next = &vulkan;
    MUST(xrCreateSession(screen->instance, &session, &screen->session));

    XrReferenceSpaceCreateInfo stage = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                        .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
                                        .poseInReferenceSpace.orientation.w = 1};
    MUST(xrCreateReferenceSpace(screen->session, &stage, &screen->stage));
    make_canvas(screen);
    make_swapchain(screen);
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1},
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void copy_canvas(const struct screen *screen, VkImage image)
{
    const VkImageLayout TO_COPY = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkCommandBuffer commands = screen->commands;
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .imageExtent = {SIZE, SIZE, 1}};
    MUST(vkBeginCommandBuffer(commands, &begin));
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, TO_COPY);
    vkCmdCopyBufferToImage(commands, screen->buffer, image, TO_COPY, 1, &whole);
    change_layout(commands, image, TO_COPY, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    MUST(vkEndCommandBuffer(commands));
    VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    MUST(vkQueueSubmit(screen->queue, 1, &submission, VK_NULL_HANDLE));
    MUST(vkQueueWaitIdle(screen->queue));
}

void screen_show(struct screen *screen, XrTime display_time, const XrVector2f *dots, size_t count)
{
    memset(screen->pixels, 0, BYTES);
    for (size_t i = 0; i < count; i++) {
        int column = (int)((0.5F + dots[i].x / PANE) * SIZE);
        int row = (int)((0.5F - dots[i].y / PANE) * SIZE);
        if (column >= 0 && column < SIZE && row >= 0 && row < SIZE)
            screen->pixels[row * SIZE + column] = UINT32_MAX;
    }
    uint32_t index;
    XrSwapchainImageWaitInfo wait = {XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, NULL, XR_INFINITE_DURATION};
    MUST(xrAcquireSwapchainImage(screen->swapchain, NULL, &index));
    MUST(xrWaitSwapchainImage(screen->swapchain, &wait));
    copy_canvas(screen, screen->images[index].image);
    MUST(xrReleaseSwapchainImage(screen->swapchain, NULL));

    XrCompositionLayerQuad pane = {
        .type = XR_TYPE_COMPOSITION_LAYER_QUAD,
        .space = screen->stage,
        .subImage = {.swapchain = screen->swapchain, .imageRect.extent = {SIZE, SIZE}},
        .pose = {.orientation.w = 1, .position.z = -2},
        .size = {PANE, PANE},
    };
    const XrCompositionLayerBaseHeader *layers[] = {(XrCompositionLayerBaseHeader *)&pane};
    XrFrameEndInfo end = {XR_TYPE_FRAME_END_INFO,           NULL, display_time,
                          XR_ENVIRONMENT_BLEND_MODE_OPAQUE, 1,    layers};
    MUST(xrEndFrame(screen->session, &end));
}
